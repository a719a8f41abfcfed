import { join } from "node:path";
import type { SqlDriverAdapter, SqlDriverAdapterFactory, SqlQueryable } from "@prisma/driver-adapter-utils";
import type { Driver } from "./engine/driver";
import { groupCommits } from "./engine/group-commits";
import { migrate } from "./engine/migrate";
import { diskFull, isDiskFull, noteFullDisk, spendReserve } from "./full-disk";
import type { Database, Transaction } from "./store";
import { isUrgent } from "./urgent";

export const SQLITE_FILE = "ninelink.db";

export interface DatabaseLocation {
  dataFolder: string;
  databaseUrl?: string;
}

async function openDriver({ dataFolder, databaseUrl }: DatabaseLocation): Promise<Driver> {
  if (databaseUrl) return (await import("./engine/postgres-driver")).openPostgres(databaseUrl);
  return (await import("./engine/sqlite-driver")).openSqlite(join(dataFolder, SQLITE_FILE));
}

function factoryOf(adapter: SqlDriverAdapter): SqlDriverAdapterFactory {
  return { provider: adapter.provider, adapterName: adapter.adapterName, connect: async () => adapter };
}

/** Sends Prisma's queries into whichever write is running. Its own transactions fold into that write. */
function adapterInto(reader: SqlDriverAdapter, current: () => SqlQueryable): SqlDriverAdapter {
  const nothing = async (): Promise<void> => undefined;
  const queryable: SqlQueryable = {
    provider: reader.provider,
    adapterName: reader.adapterName,
    queryRaw: async (query) => current().queryRaw(query),
    executeRaw: async (query) => current().executeRaw(query),
  };
  return {
    ...queryable,
    getConnectionInfo: reader.getConnectionInfo?.bind(reader),
    startTransaction: async () => ({
      ...queryable,
      options: { usePhantomQuery: true },
      commit: nothing,
      rollback: nothing,
    }),
    executeScript: () => Promise.reject(new Error("Scripts run through Sql.")),
    dispose: nothing,
  };
}

/** Connects to a database that is known to be up to date, without taking the write lock. */
export async function connectToDatabase(location: DatabaseLocation): Promise<Database> {
  const driver = await openDriver(location);
  const queue = groupCommits(driver);
  let running: SqlQueryable | undefined;
  const current = (): SqlQueryable => {
    if (!running) throw new Error("A query was made on a transaction that has ended.");
    return running;
  };
  const prisma = driver.createClient(factoryOf(adapterInto(driver.reader.adapter, current)));

  const read = { prisma: driver.createClient(factoryOf(driver.reader.adapter)), sql: driver.reader.sql };

  async function write<Result>(work: (tx: Transaction) => Promise<Result>): Promise<Result> {
    try {
      return await queue.write(async ({ queryable, sql, ahead }, afterCommit) => {
        const readAhead: Transaction["readAhead"] = (reads) =>
          void (ahead && Promise.allSettled(reads({ prisma: read.prisma, sql: ahead })));
        running = queryable;
        try {
          return await work({ prisma, sql, afterCommit, readAhead });
        } finally {
          running = undefined;
        }
      }, isUrgent(work));
    } catch (error) {
      if (!isDiskFull(error)) throw error;
      noteFullDisk(read);
      if (isUrgent(work) && (await spendReserve(location.dataFolder))) return write(work);
      throw diskFull();
    }
  }

  return {
    read,
    write,
    wipeDeleted: async () => driver.wipeDeleted?.(),
    async close() {
      await queue.drained();
      await driver.close();
    },
  };
}

/** Opens SQLite in the data folder, or PostgreSQL, and brings it up to date. */
export async function openDatabase(location: DatabaseLocation): Promise<Database> {
  const database = await connectToDatabase(location);
  try {
    await database.write(({ sql }) => migrate(sql));
  } catch (error) {
    await database.close();
    throw error;
  }
  return database;
}
