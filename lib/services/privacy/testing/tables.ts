import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Installation } from "@/lib/server/testing/installation";
import { scratchFolder } from "@/lib/server/testing/server-process";

/** Looks in the text as it stands, with its escapes undone, and inside any base64. */
function holds(stored: string, text: RegExp, depth = 3): boolean {
  const plain = stored.replace(/\0|=\r?\n/g, "");
  if (text.test(plain)) return true;
  const runs = depth > 0 ? (stored.replace(/\\[rn]/g, "\n").match(/[A-Za-z0-9+/]{20}[A-Za-z0-9+/\r\n]*/g) ?? []) : [];
  return runs.some((run) => holds(Buffer.from(run, "base64").toString("latin1"), text, depth - 1));
}

const textOf = (value: unknown) =>
  value instanceof Uint8Array ? Buffer.from(value).toString("latin1") : String(value);

/** The tables in which some row holds the text, whatever tables there are. */
export async function tablesHolding(ninelink: Installation, text: RegExp) {
  const { sql } = ninelink.app.db.read;
  const tables = await sql.all<{ name: string }>(
    sql.dialect === "sqlite"
      ? "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE '%Text'"
      : "SELECT tablename AS name FROM pg_tables WHERE schemaname = current_schema()",
  );
  const holding = [];
  for (const { name } of tables) {
    const rows = await sql.all<object>(`SELECT * FROM "${name}"`);
    if (rows.some((row) => holds(Object.values(row).map(textOf).join(" "), text))) holding.push(name);
  }
  return holding;
}

/** The files of the data folder that hold it. Another process copies them, since closing a file drops this one's locks on it. */
export function filesHolding({ app }: Installation, text: RegExp) {
  const copy = scratchFolder();
  try {
    execFileSync("cp", ["-R", app.config.dataFolder, copy]);
    return readdirSync(copy, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile() && holds(readFileSync(join(entry.parentPath, entry.name), "latin1"), text))
      .map(({ name }) => name);
  } finally {
    rmSync(copy, { recursive: true });
  }
}
