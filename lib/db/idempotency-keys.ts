import type { IdempotencyKey } from "./generated/sqlite/client";
import { execute, fragment, insertRows, selectOne } from "./sql";
import type { Store, Transaction } from "./store";

export type IdempotencyKeyRow = IdempotencyKey;

const MOST_SWEPT = 20;

export function findIdempotencyKey({ sql }: Store, key: string): Promise<IdempotencyKeyRow | undefined> {
  return selectOne(sql, fragment`SELECT * FROM "IdempotencyKey" WHERE "key" = ${key}`);
}

/** Also sweeps a few expired keys away, which keeps the table small with no worker. */
export async function saveIdempotencyKey(
  { sql }: Transaction,
  row: IdempotencyKeyRow,
  expiredAt: number,
): Promise<void> {
  const expired = fragment`SELECT "key" FROM "IdempotencyKey" WHERE "at" <= ${expiredAt} LIMIT ${MOST_SWEPT}`;
  await execute(sql, fragment`DELETE FROM "IdempotencyKey" WHERE "key" = ${row.key} OR "key" IN (${expired})`);
  await insertRows(sql, "IdempotencyKey", [{ ...row }]);
}

export async function deleteIdempotencyKey({ sql }: Transaction, key: string, seed: string): Promise<void> {
  await execute(sql, fragment`DELETE FROM "IdempotencyKey" WHERE "key" = ${key} AND "seed" = ${seed}`);
}
