import type { Store } from "./store";

/** The oldest open correction that holds a contract's plans. */
export function findHoldingCorrection({ sql }: Store, contractId: string): Promise<{ id: string } | undefined> {
  return sql.get(
    `SELECT "id" FROM "Correction" WHERE "contractId" = ? AND "state" = 'open' AND "holds" ORDER BY "filedAt" LIMIT 1`,
    [contractId],
  );
}
