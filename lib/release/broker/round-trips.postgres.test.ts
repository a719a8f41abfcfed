import pg from "pg";
import { expect, onTestFinished, test, vi } from "vitest";
import { placeInEdition } from "@/lib/db/editions";
import type { Sql, SqlValue } from "@/lib/db/store";
import { sendingInstallation } from "./testing/sending-installation";

const PEOPLE = ["ana", "ben", "cy", "dee", "eli", "fay", "gus", "hal"];

/** Notes how often each transaction waits for the server while it holds the lock, and each read that it repeats. */
function watchLock() {
  const seen = { waits: [] as number[], repeats: [] as string[] };
  const query = pg.Client.prototype.query as (...args: unknown[]) => Promise<unknown>;
  let held: { by: unknown; unanswered: number; waits: number; reads: Set<string> } | undefined;
  const spy = vi.spyOn(pg.Client.prototype, "query").mockImplementation(function (this: unknown, ...args: any[]) {
    const [text, answer, now] = [args[0].text ?? args[0], query.apply(this, args), held];
    if (text.includes("pg_advisory_xact_lock")) held = { by: this, unanswered: 0, waits: 0, reads: new Set() };
    if (!now || now.by !== this) return answer;
    if (now.unanswered++ === 0) now.waits++;
    const read = text + JSON.stringify(args[0].values);
    if (text.startsWith("SELECT") && now.reads.has(read)) seen.repeats.push(text);
    now.reads.add(read);
    if (text === "COMMIT") {
      seen.waits.push(now.waits);
      held = undefined;
    }
    return answer.finally(() => now.unanswered--);
  } as never);
  onTestFinished(() => spy.mockRestore());
  return seen;
}

async function oneToOne() {
  const ninelink = await sendingInstallation({ NINELINK_SMTP_CONNECTIONS: "8" });
  const clauses = {
    audience: { direct: { domains: ["customers.example"] } },
    release: { budget: { recipients: 100, per: "24h" } },
  };
  const { id, plan } = await ninelink.contract({ clauses });
  const write = (name: string) =>
    ninelink.ok("agent", "POST /plans", { ...plan(), audience: { to: [`${name}@customers.example`] } });
  await write("first");
  await ninelink.work();
  return { ...ninelink, id, write };
}

test("an admission waits once for its reads, once for its writes and once for its commit", async () => {
  const { write } = await oneToOne();
  const seen = watchLock();
  expect((await write("ana")).verdict).toBe("admit");
  expect(seen).toEqual({ waits: [3], repeats: [] });
});

test("a turn of the broker does not wait for each email", async () => {
  const { write, work, provider } = await oneToOne();
  for (const name of PEOPLE) await write(name);
  const seen = watchLock();
  await work();
  expect(provider.messages).toHaveLength(PEOPLE.length + 1);
  expect(Math.max(...seen.waits)).toBeLessThan(PEOPLE.length);
});

test("a plan made while the table is small still finds the same content by its key", async () => {
  const { app, id: contractId } = await oneToOne();
  const steps = await app.db.write(async (tx) => {
    const plans: unknown[] = [];
    async function get(text: string, params: readonly SqlValue[] = []) {
      plans.push(await tx.sql.all(`EXPLAIN ${text}`, params));
    }
    await placeInEdition({ ...tx, sql: { ...tx.sql, get } as Sql }, { contractId, editionKey: "key" }, 0);
    return JSON.stringify(plans);
  });
  expect(steps).toContain("Plan_contractId_editionKey_countedAt_idx");
});
