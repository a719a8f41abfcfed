import type { Pause } from "./generated/sqlite/client";
import type { Store, Transaction } from "./store";

export type PauseRow = Pause;

export const EVERY_CONTRACT = "*";

export function listPauses({ sql }: Store): Promise<PauseRow[]> {
  return sql.all(`SELECT * FROM "Pause" ORDER BY "scope"`);
}

/** The pause that stops a contract's mail, if one does. */
export function findPauseOver({ sql }: Store, contractId: string): Promise<PauseRow | undefined> {
  return sql.get(`SELECT * FROM "Pause" WHERE "scope" IN (?, ?) ORDER BY "scope" LIMIT 1`, [
    EVERY_CONTRACT,
    contractId,
  ]);
}

/** False where that pause was already in force. */
export async function insertPause({ sql }: Transaction, { scope, byName, at }: PauseRow): Promise<boolean> {
  return (
    (await sql.run(`INSERT INTO "Pause" ("scope", "byName", "at") VALUES (?, ?, ?) ON CONFLICT DO NOTHING`, [
      scope,
      byName,
      at,
    ])) > 0
  );
}

export async function deletePause({ sql }: Transaction, scope: string): Promise<void> {
  await sql.run(`DELETE FROM "Pause" WHERE "scope" = ?`, [scope]);
}
