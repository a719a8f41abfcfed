import type { Store } from "./store";

/** The addresses at the start of a plan's queue. */
export async function listFirstRecipients({ sql }: Store, planSeq: number, limit: number): Promise<string[]> {
  const rows = await sql.all<{ address: string }>(
    `SELECT "address" FROM "Delivery" WHERE "planSeq" = ? AND "position" > 0 ORDER BY "position" LIMIT ?`,
    [planSeq, limit],
  );
  return rows.map(({ address }) => address);
}
