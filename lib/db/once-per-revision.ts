import { LRUCache } from "lru-cache";
import { oncePerObject } from "@/lib/base/once-per-object";
import type { Fragment } from "./sql";
import type { Sql } from "./store";

const answersOf = oncePerObject((_: Sql) => new LRUCache<string, { revision: number; answer: unknown }>({ max: 50 }));

/** Spares a costly read while nothing has been committed since it was last made. Its answer must not be changed. */
export async function oncePerRevision<Answer>(
  sql: Sql,
  query: Fragment,
  read: (sql: Sql, query: Fragment) => Promise<Answer>,
): Promise<Answer> {
  // Taken before the read, so that an answer is never older than the revision that it is kept under.
  const revision = sql.revision?.();
  if (revision === undefined) return read(sql, query);
  const key = JSON.stringify(query.params) + query.text;
  const known = answersOf(sql).get(key);
  if (known?.revision === revision) return known.answer as Answer;
  const answer = await read(sql, query);
  answersOf(sql).set(key, { revision, answer });
  return answer;
}
