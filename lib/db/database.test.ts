import { rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, beforeEach, expect, test } from "vitest";
import { z } from "zod";
import { scratchFolder } from "@/lib/server/testing/server-process";
import { logSize } from "./log";
import { openDatabase, type DatabaseLocation } from "./open-database";
import { appendReceipt } from "./receipts";
import { readSetting, writeSetting } from "./settings";
import { recipientsSpent, recipientsSpentSoFar, recordSpending } from "./spending";
import type { Database, Transaction } from "./store";
import { testDatabaseUrl } from "./testing/postgres";
import { urgently } from "./urgent";

let location: DatabaseLocation;
let db: Database;

beforeEach(async () => {
  location = { dataFolder: scratchFolder(), databaseUrl: await testDatabaseUrl() };
  db = await openDatabase(location);
});
afterEach(async () => {
  await db.close();
  rmSync(location.dataFolder, { recursive: true });
});

const put = async (tx: Transaction, key: string) => tx.prisma.setting.create({ data: { key, value: "1" } });
const keys = async () => (await db.read.prisma.setting.findMany({ orderBy: { key: "asc" } })).map(({ key }) => key);

test("a write made while another is open survives that one's rollback", async () => {
  const failing = db.write(async (tx) => {
    await put(tx, "rolled back");
    await sleep(20);
    throw new Error("no");
  });
  const outcomes = await Promise.allSettled([
    db.write((tx) => put(tx, "beside")),
    failing,
    sleep(10).then(() => db.write((tx) => put(tx, "during"))),
  ]);
  expect(outcomes.map(({ status }) => status)).toEqual(["fulfilled", "rejected", "fulfilled"]);
  expect(await keys()).toEqual(["beside", "during"]);
});

test("an urgent write waits only for the one in progress, and is durable before the next begins", async () => {
  const seen: string[][] = [];
  let urgent: Promise<unknown> | undefined;
  await Promise.all([
    db.write(async () => void (urgent = db.write(urgently((tx) => put(tx, "urgent"))))),
    db.write(async () => void seen.push(await keys())),
  ]);
  await urgent;
  expect(seen).toEqual([["urgent"]]);
});

test("a statement that fails spoils only its own write", async () => {
  const outcomes = await Promise.allSettled(["a", "a", "b"].map((key) => db.write((tx) => put(tx, key))));
  expect(outcomes.map(({ status }) => status)).toEqual(["fulfilled", "rejected", "fulfilled"]);
  expect(await keys()).toEqual(["a", "b"]);
});

const send = ({ sql }: Transaction, key: string) => sql.send(`INSERT INTO "Setting" VALUES (?, '1')`, [key]);

test("a statement that nobody waits for fails its own write, with its own error, and no other", async () => {
  const outcomes = await Promise.allSettled([
    db.write((tx) => send(tx, "a")),
    db.write((tx) => send(tx, "lost").then(() => send(tx, "a").then(() => send(tx, "lost too")))),
    db.write((tx) => send(tx, "a").then(() => Promise.reject(new Error("no")))),
    db.write((tx) => send(tx, "b")),
  ]);
  expect(outcomes.map(({ status }) => status)).toEqual(["fulfilled", "rejected", "rejected", "fulfilled"]);
  expect(outcomes[1]).toMatchObject({ reason: { message: expect.stringMatching(/unique/i) } });
  expect(await keys()).toEqual(["a", "b"]);
});

test("a read sees every change before it, however that was made, and none that was rolled back", async () => {
  const read = (tx: Transaction) => readSetting(tx, "a", z.number());
  const steps: ((tx: Transaction) => Promise<unknown>)[] = [
    (tx) => put(tx, "a"),
    (tx) => writeSetting(tx, "a", 2),
    (tx) => tx.sql.get(`UPDATE "Setting" SET "value" = '3' RETURNING "key"`),
    (tx) => writeSetting(tx, "a", 4).then(() => read(tx).then(() => Promise.reject(new Error("no")))),
    (tx) => tx.sql.script(`DELETE FROM "Setting"`),
    (tx) => send(tx, "a"),
  ];
  const seen = [db.write(read), ...steps.map((step) => (db.write(step).catch(() => undefined), db.write(read)))];
  expect(await Promise.all(seen)).toEqual([undefined, 1, 2, 3, 3, undefined, 1]);

  const other = await openDatabase(location);
  await other.write((tx) => writeSetting(tx, "a", 5));
  await other.close();
  expect(await db.write(read)).toBe(5);
});

test("a read that was asked ahead is answered as things stand when it is made", async () => {
  const append = (tx: Transaction) =>
    appendReceipt(tx, { at: 0, kind: "trial", actor: { id: "a", role: "system" }, facts: {} });
  const changes: ((tx: Transaction) => Promise<unknown>)[] = [
    async () => undefined,
    append,
    (tx) => tx.sql.get(`UPDATE "Receipt" SET "index" = 1 RETURNING "index"`),
    (tx) => tx.prisma.receipt.updateMany({ data: { index: 2 } }),
    (tx) => tx.sql.script(`DELETE FROM "Receipt"`),
  ];
  const sizes = changes.map((change) =>
    db.write(async (tx) => {
      tx.readAhead((store) => [logSize(store)]);
      await change(tx);
      return logSize(tx);
    }),
  );
  expect(await Promise.all(sizes)).toEqual([0, 1, 2, 3, 0]);
});

test("nothing is changed by reading ahead, and no answer outlives a rollback", async () => {
  const undone = db.write(async (tx) => {
    await appendReceipt(tx, { at: 0, kind: "trial", actor: { id: "a", role: "system" }, facts: {} });
    tx.readAhead((store) => [logSize(store)]);
    throw new Error("no");
  });
  const size = db.write(async (tx) => {
    tx.readAhead(({ sql }) => [sql.get(`INSERT INTO "Setting" VALUES ('a', '1') RETURNING "key"`)]);
    return logSize(tx);
  });
  await expect(undone).rejects.toThrow("no");
  expect([await size, await keys()]).toEqual([0, []]);
});

test("what a write reads ahead while the one before it is failing is neither an error nor that one's", async () => {
  const append = (tx: Transaction) =>
    appendReceipt(tx, { at: 0, kind: "trial", actor: { id: "a", role: "system" }, facts: {} });
  const appendAhead = (tx: Transaction) => (tx.readAhead((store) => [logSize(store)]), append(tx));
  const outcomes = await Promise.allSettled([
    db.write((tx) => appendAhead(tx).then(() => send(tx, "a"))),
    db.write((tx) => appendAhead(tx).then(() => send(tx, "a"))),
    db.write(appendAhead),
    db.write((tx) => appendAhead(tx).then(() => Promise.reject(new Error("no")))),
    db.write(appendAhead),
    db.write((tx) => (tx.readAhead(({ sql }) => [sql.get("SELECT missing")]), tx.sql.get("SELECT missing"))),
    db.write(appendAhead),
  ]);
  const results = outcomes.map((outcome) => (outcome.status === "fulfilled" ? outcome.value : "failed"));
  expect(results).toEqual([undefined, "failed", 1, "failed", 2, "failed", 3]);
  expect(await logSize(db.read)).toBe(4);
});

test("what a write keeps count of as spent is what the database says", async () => {
  const [hour, start] = [3_600_000, 1_800_000_000_500];
  const instants = [-1000, -400, 0, 700, hour / 2, hour - 600, hour + 400, hour + 500].map((after) => start + after);
  const scopes = ["a", undefined].map((contractId) => ({
    contractId,
    period: { start, end: start + hour, rollingMs: null },
  }));
  await db.write(async (tx) => {
    const steps = instants.flatMap((at): Parameters<typeof recordSpending>[] => [
      [tx, "a", [at, at], []],
      [tx, "b", [at], []],
      [tx, "a", [null], [at]],
    ]);
    for (const step of steps) {
      await recordSpending(...step);
      for (const scope of scopes) expect(await recipientsSpentSoFar(tx, scope)).toBe(await recipientsSpent(tx, scope));
    }
  });
});

test("readers see nothing uncommitted, and cannot write", async () => {
  await db.write(async (tx) => {
    await put(tx, "a");
    expect(await keys()).toEqual([]);
  });
  await expect(db.read.prisma.setting.deleteMany()).rejects.toThrow();
  expect(await keys()).toEqual(["a"]);
});

test("a query on a transaction that has ended fails, and is not lost quietly", async () => {
  const escaped = await db.write(async (tx) => ({ tx }));
  await expect(put(escaped.tx, "late")).rejects.toThrow();
});

test("what follows a commit runs only for the writes that were kept", async () => {
  const ran: string[] = [];
  const write = (name: string) =>
    db.write(async (tx) => {
      tx.afterCommit(() => ran.push(name));
      if (name === "dropped") throw new Error("no");
    });
  await Promise.allSettled([write("dropped"), write("kept")]);
  expect(ran).toEqual(["kept"]);
});

test("every commit is synced to disk", async () => {
  const setting = await db.write(({ sql }) =>
    sql.get(sql.dialect === "sqlite" ? "PRAGMA synchronous" : "SHOW synchronous_commit"),
  );
  expect(setting).toEqual(location.databaseUrl ? { synchronous_commit: "on" } : { synchronous: 2 });
});

test("two connections that read and then write keep one log with no gap", async () => {
  const other = await openDatabase(location);
  const append = (through: Database) =>
    through.write((tx) => appendReceipt(tx, { at: 0, kind: "trial", actor: { id: "a", role: "system" }, facts: {} }));
  const lane = async (through: Database) => {
    const indexes = [];
    for (let count = 0; count < 25; count++) indexes.push(await append(through));
    return indexes;
  };
  const indexes = (await Promise.all([db, other, db, other].map(lane))).flat();
  await other.close();
  expect(indexes.sort((a, b) => a - b)).toEqual(Array.from({ length: 100 }, (_, index) => index));
});

test("migrations run once, and data from a newer release is refused", async () => {
  await (await openDatabase(location)).close();
  const applied = await db.read.sql.all<{ name: string }>(
    `SELECT "migration_name" AS "name" FROM "_prisma_migrations"`,
  );
  expect(new Set(applied.map(({ name }) => name)).size).toBe(applied.length);
  await db.write(({ sql }) =>
    sql.run(`INSERT INTO "_prisma_migrations" ("id", "checksum", "migration_name") VALUES ('x', 'x', '9999_later')`),
  );
  await expect(openDatabase(location)).rejects.toThrow(/newer Ninelink/);
});
