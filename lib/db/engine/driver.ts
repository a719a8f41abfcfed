import type { SqlDriverAdapter, SqlDriverAdapterFactory, SqlQueryable } from "@prisma/driver-adapter-utils";
import type { Sql, Store } from "@/lib/db/store";

/** A transaction that holds the one write lock. */
export interface LockedTransaction {
  queryable: SqlQueryable;
  sql: Sql;
  /** What `readAhead` asks through, where a read costs a round trip. */
  ahead?: Sql;
  commit(): Promise<void>;
  /** Never throws: a connection that cannot roll back is dropped. */
  rollback(): Promise<void>;
}

/** All that differs between the databases. */
export interface Driver {
  provider: "sqlite" | "postgres";
  reader: { adapter: SqlDriverAdapter; sql: Sql };
  createClient(adapter: SqlDriverAdapterFactory): Store["prisma"];
  begin(): Promise<LockedTransaction>;
  wipeDeleted?(): Promise<void>;
  close(): Promise<void>;
}

export const LOCK_WAIT_MS = 30_000;
