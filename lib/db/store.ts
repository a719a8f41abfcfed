import type { PrismaClient } from "./generated/sqlite/client";

export type Dialect = "sqlite" | "postgresql";
export type SqlValue = string | number | Uint8Array | null;

/** Prepared SQL that runs on both databases: `?` marks a parameter, and names are in double quotes. */
export interface Sql {
  dialect: Dialect;
  all<Row>(text: string, params?: readonly SqlValue[]): Promise<Row[]>;
  get<Row>(text: string, params?: readonly SqlValue[]): Promise<Row | undefined>;
  /** Returns how many rows changed. */
  run(text: string, params?: readonly SqlValue[]): Promise<number>;
  /**
   * Like `run`, but does not wait for the answer, so that a write's statements share a round trip. Later statements see
   * its effect. If it fails, so does the next that waits, and the write with it.
   */
  send(text: string, params?: readonly SqlValue[]): Promise<void>;
  /** Runs several statements that have no parameters. */
  script(text: string): Promise<void>;
  /** Stays the same until anybody commits a change. Only SQLite's reader can tell. */
  revision?(): number;
}

/** What a query runs against. */
export interface Store {
  prisma: PrismaClient;
  sql: Sql;
}

export interface Transaction extends Store {
  /** Runs once the transaction is durable, and never if it is rolled back. */
  afterCommit(callback: () => void): void;
  /**
   * Names reads that this write expects to make, so that they share one round trip to PostgreSQL. Each is run only as
   * far as its first statements. It changes no result: a wrong guess costs a statement, and SQLite ignores it.
   */
  readAhead(reads: (store: Store) => unknown[]): void;
}

export interface Database {
  /** Sees only what is committed, never waits for a write, and cannot write. */
  read: Store;
  /**
   * Runs `work` alone among the writes of every process, and resolves once it is on disk. If it throws, none of it
   * happened. It must not wait for the network, or call `write` again.
   */
  write<Result>(work: (tx: Transaction) => Promise<Result>): Promise<Result>;
  /** Clears its files of what has been deleted, as far as that can be done in a moment. Call it outside any write. */
  wipeDeleted(): Promise<void>;
  close(): Promise<void>;
}
