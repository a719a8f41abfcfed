import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { Refusal } from "@/lib/base/refusal";

/** Claims a data folder for one server, until the result is called. The system frees the lock if the process dies. */
export function lockFolder(dataFolder: string): () => void {
  const lock = new Sqlite(join(dataFolder, "server.lock"), { timeout: 500 });
  try {
    lock.exec("BEGIN EXCLUSIVE");
  } catch (error) {
    lock.close();
    if (!(error instanceof Sqlite.SqliteError && error.code === "SQLITE_BUSY")) throw error;
    throw new Refusal(
      "CONFLICT",
      `Another Ninelink is already serving ${dataFolder}. Stop it first, or use PostgreSQL to run several.`,
    );
  }
  return () => lock.close();
}
