import { distinctWordsOf, KEYED, searchWordsOf, SHORTEST_START } from "@/lib/base/search-words";
import { wordListOf } from "./engine/word-lists";
import { fragment, raw, selectAll, type Fragment } from "./sql";
import type { Sql } from "./store";

const MOST_INDEXED_CHARACTERS = 200_000;
const MOST_TERMS = 16;
const MOST_WORDS_OF_TERM = 16;
const MOST_STARTS = 3;
const MOST_COMPLETIONS = 100;

/** Every term must occur, as one of its texts. A string is one term. */
export type TextQuery = string | string[][];

const SYNTAX = {
  sqlite: { quote: '"', start: "*", and: " AND ", or: " OR " },
  postgresql: { quote: "'", start: ":*", and: " & ", or: " | " },
};

/** What an index keeps of a text. */
export const wordsToIndex = (text: string): string =>
  [...distinctWordsOf(text.slice(0, MOST_INDEXED_CHARACTERS))].join(" ");

/** Adds rows, each an id and its words, to a full-text table: FTS5 on SQLite, a tsvector on PostgreSQL. */
export async function indexWords(sql: Sql, table: string, rows: [number, string][]): Promise<void> {
  if (sql.dialect === "sqlite") {
    for (const row of rows) await sql.send(`INSERT INTO "${table}" (rowid, words) VALUES (?, ?)`, row);
    return;
  }
  await sql.send(
    `INSERT INTO "${table}" SELECT CAST(key AS INTEGER), array_to_tsvector(string_to_array(value, ' ')) FROM json_each_text(?)`,
    [JSON.stringify(Object.fromEntries(rows))],
  );
}

export const indexText = (sql: Sql, table: string, rowid: number, text: string): Promise<void> =>
  indexWords(sql, table, [[rowid, wordsToIndex(text)]]);

export async function unindexText(sql: Sql, table: string, rowid: number): Promise<void> {
  await sql.run(`DELETE FROM "${table}" WHERE rowid = ?`, [rowid]);
}

/**
 * The words in the index that begin with `start`, unless there are too many. FTS5 reads every row of a start, where
 * whole words stop at a page. Each step hops to the next word, without reading the rows of the last.
 */
async function completionsOf(sql: Sql, table: string, start: string): Promise<string[] | undefined> {
  if (sql.dialect !== "sqlite") return undefined;
  const list = raw(wordListOf(table));
  const rows = await selectAll<{ word: string }>(
    sql,
    fragment`WITH RECURSIVE "hops" AS (
       SELECT (SELECT term FROM ${list} WHERE term >= ${start} LIMIT 1) AS "word"
       UNION ALL SELECT (SELECT term FROM ${list} WHERE term >= "word" || char(1) LIMIT 1)
       FROM "hops" WHERE instr("word", ${start}) = 1
     ) SELECT "word" FROM "hops" WHERE instr("word", ${start}) = 1 LIMIT ${MOST_COMPLETIONS}`,
  );
  return rows.length < MOST_COMPLETIONS ? [...new Set([start, ...rows.map(({ word }) => word)])] : undefined;
}

/** The condition that a row of a full-text table fits a query. The last few terms may stop partway through a word. */
export async function matchesText(sql: Sql, table: string, query: TextQuery): Promise<Fragment> {
  const { quote, start, and, or } = SYNTAX[sql.dialect];
  const terms = (typeof query === "string" ? [[query]] : query)
    .map((texts) => texts.map(searchWordsOf).filter((words) => words.length > 0))
    .filter((texts) => texts.length > 0)
    .slice(0, MOST_TERMS);
  if (terms.length === 0) return raw("1 = 0");

  const quoted = (word: string): string => quote + word + quote;
  const joined = async (parts: (string | Promise<string>)[], joint: string): Promise<string> =>
    `(${(await Promise.all(parts)).join(joint)})`;
  async function spellStart(word: string): Promise<string> {
    if (word.length < SHORTEST_START || word.startsWith(KEYED)) return quoted(word);
    const words = await completionsOf(sql, table, word);
    return words ? joined(words.map(quoted), or) : quoted(word) + start;
  }
  function spell(words: string[], mayBeCut: boolean): Promise<string> {
    const kept = words.slice(0, MOST_WORDS_OF_TERM);
    return joined(
      kept.map((word, place) => (mayBeCut && place === kept.length - 1 ? spellStart(word) : quoted(word))),
      and,
    );
  }
  const spellTerm = (texts: string[][], place: number): Promise<string> =>
    joined(
      texts.map((words, other) => spell(words, other === 0 && terms.length - place <= MOST_STARTS)),
      or,
    );
  const spelt = await joined(terms.map(spellTerm), and);
  if (sql.dialect === "sqlite") return fragment`${raw(`"${table}"`)} MATCH ${spelt}`;
  return fragment`${raw(`"${table}"."words"`)} @@ CAST(${spelt} AS tsquery)`;
}

/** A row's id, for testing against a set. FTS5 would otherwise run its whole query once for each member of the set. */
export const idOfMatch = (sql: Sql, table: string): Fragment =>
  raw(`${sql.dialect === "sqlite" ? "+" : ""}"${table}".rowid`);

const SAMPLED_ROWS = 500;
const FEWEST_COMMON_MATCHES = 10;

/**
 * What to order a search by, newest first. PostgreSQL takes any word that its statistics lack for a fairly common one,
 * and would walk the whole table for it. So a word that is rare among the newest rows gets an order that no index has,
 * which leaves the planner the text index.
 */
export async function orderOfSearch(sql: Sql, table: string, query: TextQuery): Promise<Fragment> {
  const rowid = raw(`"${table}".rowid`);
  if (sql.dialect === "sqlite") return rowid;
  const newest = raw(`(SELECT "words" FROM "${table}" ORDER BY rowid DESC LIMIT ${SAMPLED_ROWS}) AS "${table}"`);
  const matches = fragment`SELECT 1 FROM ${newest} WHERE ${await matchesText(sql, table, query)} LIMIT ${FEWEST_COMMON_MATCHES}`;
  return (await selectAll(sql, matches)).length < FEWEST_COMMON_MATCHES ? fragment`${rowid} + 0` : rowid;
}
