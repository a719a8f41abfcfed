import { setTimeout as sleep } from "node:timers/promises";
import { getEnvironmentData, isMainThread, setEnvironmentData } from "node:worker_threads";
import { PrismaBetterSqlite3 } from "@prisma/adapter-better-sqlite3";
import type { SqlDriverAdapter } from "@prisma/driver-adapter-utils";
import type { Database as Connection, Statement } from "better-sqlite3";
import { LRUCache } from "lru-cache";
import { PrismaClient } from "@/lib/db/generated/sqlite/client";
import type { Sql, SqlValue } from "@/lib/db/store";
import { LOCK_WAIT_MS, type Driver, type LockedTransaction } from "./driver";
import { openWordLists } from "./word-lists";

async function connect(
  file: string,
  pragmas: string[],
): Promise<{ adapter: SqlDriverAdapter; connection: Connection }> {
  const adapter = await new PrismaBetterSqlite3({ url: file }).connect();
  // The adapter has no way to take a connection or to give its own, and Prisma and raw SQL must share one.
  const connection = (adapter as unknown as { client: Connection }).client;
  connection.pragma("temp_store = MEMORY");
  openWordLists(connection);
  for (const pragma of ["cache_size = -32000", ...pragmas]) connection.pragma(pragma);
  return { adapter, connection };
}

function sqlOver(connection: Connection, beforeEach: () => void = () => undefined): Sql {
  const statements = new LRUCache<string, Statement>({
    max: 500,
    memoMethod: (text) => connection.prepare(text).safeIntegers(false),
  });
  const prepared = (text: string): Statement => {
    beforeEach();
    return statements.memo(text);
  };
  return {
    dialect: "sqlite",
    all: async <Row>(text: string, params: readonly SqlValue[] = []) => prepared(text).all(params) as Row[],
    get: async <Row>(text: string, params: readonly SqlValue[] = []) => prepared(text).get(params) as Row | undefined,
    run: async (text, params = []) => prepared(text).run(params).changes,
    send: async (text, params = []) => void prepared(text).run(params),
    async script(text) {
      beforeEach();
      connection.exec(text);
    },
  };
}

const SHARED_NAME = "ninelink.mainThreadWaits";
if (isMainThread) setEnvironmentData(SHARED_NAME, new Int32Array(new SharedArrayBuffer(4)));
/** How many of the main thread's connections wait for the lock. Every thread of the process shares the count. */
const mainThreadWaits = (getEnvironmentData(SHARED_NAME) as Int32Array | undefined) ?? new Int32Array(1);

/**
 * Waits for another's write without blocking the event loop, as SQLite's own timeout would. SQLite keeps no line, so
 * a thread that writes again and again stands back for the main thread, where Pause and Stop are answered.
 */
async function takeWriteLock(connection: Connection, statement = "BEGIN IMMEDIATE"): Promise<void> {
  const deadline = Date.now() + LOCK_WAIT_MS;
  while (!isMainThread && Atomics.load(mainThreadWaits, 0) > 0 && Date.now() < deadline) await sleep(1);
  if (isMainThread) Atomics.add(mainThreadWaits, 0, 1);
  try {
    while (!tryToRun(connection, statement, deadline)) await sleep(2);
  } finally {
    if (isMainThread) Atomics.sub(mainThreadWaits, 0, 1);
  }
}

function tryToRun(connection: Connection, statement: string, deadline: number): boolean {
  try {
    connection.exec(statement);
    return true;
  } catch (error) {
    const isBusy = error instanceof Error && "code" in error && String(error.code).startsWith("SQLITE_BUSY");
    if (!isBusy || Date.now() > deadline) throw error;
    return false;
  }
}

/** Rewriting the file holds up every write, Pause included, so it is done only while that takes under a second. */
const MOST_BYTES_REWRITTEN = 64 * 1024 * 1024;

/**
 * secure_delete clears a row where it stands, but not the copies that it left when pages were split, and the
 * write-ahead log keeps whole old pages. A long reader, such as a backup, can keep that log from being emptied.
 */
async function wipeDeleted(file: string): Promise<void> {
  const { connection } = await connect(file, ["synchronous = FULL", "busy_timeout = 0"]);
  const valueOf = (pragma: string): number => Number(connection.pragma(pragma, { simple: true }));
  try {
    if (valueOf("page_count") * valueOf("page_size") <= MOST_BYTES_REWRITTEN) await takeWriteLock(connection, "VACUUM");
    const deadline = Date.now() + LOCK_WAIT_MS;
    while (valueOf("wal_checkpoint(TRUNCATE)") !== 0 && Date.now() < deadline) await sleep(20);
  } finally {
    connection.close();
  }
}

export async function openSqlite(file: string): Promise<Driver> {
  // In WAL mode, only FULL syncs every commit. Without secure_delete, erased text would stay in free pages.
  const writer = await connect(file, [
    "journal_mode = WAL",
    "synchronous = FULL",
    "secure_delete = ON",
    "wal_autocheckpoint = 4000",
    "journal_size_limit = 67108864",
    "busy_timeout = 0",
  ]);
  const reader = await connect(file, ["query_only = ON"]);
  const { connection, adapter } = writer;
  const dataVersion = reader.connection.prepare("PRAGMA data_version").pluck();

  // SQLite ends a transaction by itself when the disk is full, and a later statement would then commit alone.
  function assertInTransaction(): void {
    if (!connection.inTransaction) throw new Error("The transaction has ended.");
  }

  const transaction: LockedTransaction = {
    sql: sqlOver(connection, assertInTransaction),
    queryable: {
      provider: "sqlite",
      adapterName: adapter.adapterName,
      async queryRaw(query) {
        assertInTransaction();
        return adapter.queryRaw(query);
      },
      async executeRaw(query) {
        assertInTransaction();
        return adapter.executeRaw(query);
      },
    },
    commit: async () => void connection.exec("COMMIT"),
    rollback: async () => void (connection.inTransaction && connection.exec("ROLLBACK")),
  };

  return {
    provider: "sqlite",
    reader: {
      adapter: reader.adapter,
      sql: { ...sqlOver(reader.connection), revision: () => Number(dataVersion.get()) },
    },
    createClient: (factory) => new PrismaClient({ adapter: factory }),
    begin: () => takeWriteLock(connection).then(() => transaction),
    wipeDeleted: () => wipeDeleted(file),
    async close() {
      reader.connection.close();
      connection.close();
    },
  };
}
