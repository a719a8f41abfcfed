import { insertRows } from "./sql";
import type { Transaction } from "./store";
import { slotOf } from "./usage";

/** Counts a verdict for the charts. A plan with no blocking clause was admitted. */
export async function tallyVerdict(
  { sql }: Transaction,
  contractId: string,
  at: number,
  blockingClauses: string[],
): Promise<void> {
  const clauses = blockingClauses.length === 0 ? [""] : ["*", ...new Set(blockingClauses)];
  const rows = clauses.map((clause) => ({ startsAt: slotOf(at), contractId, clause, plans: 1 }));
  await insertRows(
    sql,
    "Tally",
    rows,
    `ON CONFLICT ("startsAt", "contractId", "clause") DO UPDATE SET "plans" = "Tally"."plans" + 1`,
  );
}
