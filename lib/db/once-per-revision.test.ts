import { rmSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratchFolder } from "@/lib/server/testing/server-process";
import { oncePerRevision } from "./once-per-revision";
import { openDatabase } from "./open-database";
import { writeSetting } from "./settings";
import { fragment, selectOne } from "./sql";
import type { Store } from "./store";
import { testDatabaseUrl } from "./testing/postgres";

test("a read is spared only until somebody commits, and never within a write", async () => {
  const location = { dataFolder: scratchFolder(), databaseUrl: await testDatabaseUrl() };
  const [db, otherProcess] = [await openDatabase(location), await openDatabase(location)];
  onTestFinished(async () => {
    await Promise.all([db.close(), otherProcess.close()]);
    rmSync(location.dataFolder, { recursive: true });
  });
  const read = vi.fn(selectOne<{ value: string }>);
  const valueOf = async ({ sql }: Store, key = "a") =>
    (await oncePerRevision(sql, fragment`SELECT "value" FROM "Setting" WHERE "key" = ${key}`, read))?.value;

  for (const [value, writer] of [db, otherProcess, db].entries()) {
    await writer.write(async (tx) => {
      await valueOf(tx);
      await writeSetting(tx, "a", value);
      expect(await valueOf(tx)).toBe(String(value));
    });
    read.mockClear();
    expect([await valueOf(db.read), await valueOf(db.read)]).toEqual([String(value), String(value)]);
    expect(read).toHaveBeenCalledTimes(db.read.sql.dialect === "sqlite" ? 1 : 2);
    expect(await valueOf(db.read, "b")).toBeUndefined();
  }
});
