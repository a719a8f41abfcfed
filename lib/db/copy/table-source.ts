import type { SqlValue } from "@/lib/db/store";

export type Row = Record<string, SqlValue>;

/** One consistent view of a whole database, with values as SQLite stores them. */
export interface TableSource {
  tables: string[];
  /** For a full-text table, each row is a `rowid` and its `words`. */
  rows(table: string): AsyncIterable<Row> | Iterable<Row>;
  close(): Promise<void>;
}

export const isTextIndex = (table: string): boolean => table.endsWith("Text");

/** Each database keeps its own record of migrations. */
export const isCopied = (table: string): boolean => !/^(sqlite_|_prisma_)/.test(table);
