import { existsSync, renameSync } from "node:fs";
import { join } from "node:path";
import { Refusal } from "@/lib/base/refusal";
import type { Config } from "@/lib/config/config";
import { copyTables } from "@/lib/db/copy/copy-tables";
import { openSqliteSource } from "@/lib/db/copy/sqlite-source";
import { lockFolder } from "@/lib/db/lock-folder";
import { SQLITE_FILE } from "@/lib/db/open-database";
import { openApp, reachDatabase } from "./open-app";

export type Progress = (table: string) => void;

/** Copies a SQLite file, which must have today's migrations, into the empty database of `config` in one transaction. */
export async function copyIntoPostgres(file: string, config: Config, onTable: Progress): Promise<void> {
  const target = await reachDatabase(config);
  try {
    await target.write((tx) => copyTables(tx, openSqliteSource(file), onTable));
  } finally {
    await target.close();
  }
}

/** Returns the new name of the SQLite file, which is set aside so that it cannot send its open plans a second time. */
export async function moveToPostgres(config: Config, onTable: Progress): Promise<string> {
  const file = join(config.dataFolder, SQLITE_FILE);
  if (!config.databaseUrl) throw new Refusal("MALFORMED", "Set DATABASE_URL to an empty PostgreSQL database.");
  if (!existsSync(file))
    throw new Refusal("NOT_FOUND", `${config.dataFolder} holds no SQLite data. Name the server's folder with --data.`);
  const unlock = lockFolder(config.dataFolder);
  try {
    // Opening it applies any migration that is due, and checks its key.
    await (await openApp({ ...config, databaseUrl: undefined })).db.close();
    await copyIntoPostgres(file, config, onTable);
    renameSync(file, `${file}.moved`);
    return `${file}.moved`;
  } finally {
    unlock();
  }
}
