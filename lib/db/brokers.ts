import type { Store, Transaction } from "./store";

/** Names one attempt at one delivery. */
export interface AttemptRef {
  planSeq: number;
  position: number;
  number: number;
}

export interface BrokerRow {
  id: string;
  aliveAt: number;
  attempts: AttemptRef[];
}

export async function listBrokers({ sql }: Store): Promise<BrokerRow[]> {
  const rows = await sql.all<{ id: string; aliveAt: number; attempts: string }>(`SELECT * FROM "Broker"`);
  return rows.map((row) => ({ ...row, attempts: JSON.parse(row.attempts) as AttemptRef[] }));
}

export async function saveBroker({ sql }: Transaction, { id, aliveAt, attempts }: BrokerRow): Promise<void> {
  await sql.run(
    `INSERT INTO "Broker" ("id", "aliveAt", "attempts") VALUES (?, ?, ?)
     ON CONFLICT ("id") DO UPDATE SET "aliveAt" = excluded."aliveAt", "attempts" = excluded."attempts"`,
    [id, aliveAt, JSON.stringify(attempts, ["planSeq", "position", "number"])],
  );
}

export async function deleteBroker({ sql }: Transaction, id: string): Promise<void> {
  await sql.run(`DELETE FROM "Broker" WHERE "id" = ?`, [id]);
}
