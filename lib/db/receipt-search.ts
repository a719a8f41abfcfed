import type { LeafRange } from "@/lib/ledger/merkle";
import { allOf, fragment, raw, selectAll, type Fragment } from "./sql";
import type { Store, Transaction } from "./store";
import { indexText, indexWords, matchesText, orderOfSearch, unindexText, type TextQuery } from "./text-index";

const TABLE = "ReceiptText";

export interface ReceiptLine {
  index: number;
  line: string;
}

interface ColumnFilter {
  column: "kind" | "contractId" | "planId";
  value: string;
  /** Narrows what the column's index finds. */
  contractId?: string;
}

/** Newest first, by the index of one column. */
export function listReceiptLines(
  { sql }: Store,
  range: LeafRange,
  limit: number,
  filter?: ColumnFilter,
): Promise<ReceiptLine[]> {
  const where = allOf(
    fragment`"index" >= ${range.start} AND "index" < ${range.end}`,
    filter && fragment`${raw(`"${filter.column}"`)} = ${filter.value}`,
    filter?.contractId !== undefined && fragment`"contractId" || '' = ${filter.contractId}`,
  );
  return selectAll(
    sql,
    fragment`SELECT "index", "line" FROM "Receipt" WHERE ${where} ORDER BY "index" DESC LIMIT ${limit}`,
  );
}

/** Oldest first, from `start` on, of one contract or of all. */
export function listReceiptLinesFrom(
  { sql }: Store,
  start: number,
  limit: number,
  contractId?: string,
): Promise<ReceiptLine[]> {
  const where = allOf(
    fragment`"index" >= ${start}`,
    contractId !== undefined && fragment`"contractId" = ${contractId}`,
  );
  return selectAll(sql, fragment`SELECT "index", "line" FROM "Receipt" WHERE ${where} ORDER BY "index" LIMIT ${limit}`);
}

/** FTS5 narrows by a bound only when it is an integer, and SQLite's driver binds numbers as floats. */
const inRange = ({ start, end }: LeafRange): Fragment =>
  fragment`rowid >= CAST(${start} AS INTEGER) AND rowid < CAST(${end} AS INTEGER)`;

async function searchIndex(
  { sql }: Store,
  table: typeof TABLE | "PlanText",
  where: Fragment,
  limit: number,
  words: TextQuery,
): Promise<ReceiptLine[]> {
  const order = await orderOfSearch(sql, table, words);
  const found = fragment`SELECT rowid FROM ${raw(`"${table}"`)} WHERE ${await matchesText(sql, table, words)} AND ${where} ORDER BY ${order} DESC LIMIT ${limit}`;
  return selectAll(
    sql,
    fragment`SELECT "index", "line" FROM "Receipt" WHERE "index" IN (${found}) ORDER BY "index" DESC`,
  );
}

/** Newest first, those that have every word. */
export function searchReceiptLines(
  store: Store,
  range: LeafRange,
  limit: number,
  words: TextQuery,
): Promise<ReceiptLine[]> {
  return searchIndex(store, TABLE, inRange(range), limit, words);
}

/** Newest first, the verdicts on the emails that have every word. A plan's `seq` is the index of that receipt. */
export function searchVerdictLines(
  store: Store,
  range: LeafRange,
  limit: number,
  words: TextQuery,
  filters: ColumnFilter[],
): Promise<ReceiptLine[]> {
  const fits = filters.map(
    ({ column, value }) =>
      fragment`(SELECT ${raw(`"${column}"`)} FROM "Receipt" WHERE "index" = "PlanText".rowid) = ${value}`,
  );
  return searchIndex(store, "PlanText", allOf(inRange(range), ...fits), limit, words);
}

export async function addReceiptWords({ sql }: Transaction, words: Map<number, string>): Promise<void> {
  await indexWords(sql, TABLE, [...words]);
}

export async function replaceReceiptText({ sql }: Transaction, index: number, text: string): Promise<void> {
  await unindexText(sql, TABLE, index);
  await indexText(sql, TABLE, index, text);
}

/** Every kind in the log, found by hopping along the index. */
export async function listReceiptKinds({ sql }: Store): Promise<string[]> {
  const rows = await sql.all<{ kind: string }>(
    `WITH RECURSIVE "kinds" ("kind") AS (
       SELECT MIN("kind") FROM "Receipt"
       UNION ALL SELECT (SELECT MIN(r."kind") FROM "Receipt" r WHERE r."kind" > k."kind") FROM "kinds" k WHERE k."kind" IS NOT NULL
     ) SELECT "kind" FROM "kinds" WHERE "kind" IS NOT NULL`,
  );
  return rows.map(({ kind }) => kind);
}
