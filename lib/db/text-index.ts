import { fragment, raw, selectAll, type Fragment } from "./sql";
import type { Sql } from "./store";

const MOST_INDEXED_CHARACTERS = 200_000;
const MOST_QUERY_WORDS = 16;
const UNSPACED_SCRIPT = /[\u3040-\u30ff\u3400-\u9fff]/g;

/** Chinese and Japanese have no spaces, so each of their characters is a word. */
const spaced = (text: string): string => text.replace(UNSPACED_SCRIPT, " $& ");

function wordsOf(text: string): string[] {
  return (
    spaced(text)
      .normalize("NFD")
      .replace(/[\u0300-\u036f]/g, "")
      .normalize("NFC")
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]{1,100}/gu) ?? []
  );
}

/** Adds text to a full-text table: FTS5 on SQLite, a tsvector on PostgreSQL. */
export async function indexText(sql: Sql, table: string, rowid: number, text: string): Promise<void> {
  const start = text.slice(0, MOST_INDEXED_CHARACTERS);
  if (sql.dialect === "sqlite")
    await sql.run(`INSERT INTO "${table}" (rowid, words) VALUES (?, ?)`, [rowid, spaced(start)]);
  else
    await sql.run(`INSERT INTO "${table}" VALUES (?, array_to_tsvector(string_to_array(?, ' ')))`, [
      rowid,
      [...new Set(wordsOf(start))].join(" "),
    ]);
}

export async function unindexText(sql: Sql, table: string, rowid: number): Promise<void> {
  await sql.run(`DELETE FROM "${table}" WHERE rowid = ?`, [rowid]);
}

/** The condition that a row of a full-text table has every word of a query. */
export function matchesText(sql: Sql, table: string, query: string): Fragment {
  const words = wordsOf(query).slice(0, MOST_QUERY_WORDS);
  if (words.length === 0) return raw("1 = 0");
  if (sql.dialect === "sqlite")
    return fragment`${raw(`"${table}"`)} MATCH ${words.map((word) => `"${word}"`).join(" ")}`;
  return fragment`${raw(`"${table}"."words"`)} @@ CAST(${words.map((word) => `'${word}'`).join(" & ")} AS tsquery)`;
}

const SAMPLED_ROWS = 500;
const FEWEST_COMMON_MATCHES = 10;

/**
 * What to order a search by, newest first. PostgreSQL takes any word that its statistics lack for a fairly common one,
 * and would walk the whole table for it. So a word that is rare among the newest rows gets an order that no index has,
 * which leaves the planner the text index.
 */
export async function orderOfSearch(sql: Sql, table: string, query: string): Promise<Fragment> {
  const rowid = raw(`"${table}".rowid`);
  if (sql.dialect === "sqlite") return rowid;
  const newest = raw(`(SELECT "words" FROM "${table}" ORDER BY rowid DESC LIMIT ${SAMPLED_ROWS}) AS "${table}"`);
  const matches = fragment`SELECT 1 FROM ${newest} WHERE ${matchesText(sql, table, query)} LIMIT ${FEWEST_COMMON_MATCHES}`;
  return (await selectAll(sql, matches)).length < FEWEST_COMMON_MATCHES ? fragment`${rowid} + 0` : rowid;
}
