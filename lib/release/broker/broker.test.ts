import { expect, test, vi } from "vitest";
import { HOUR_MS, MINUTE_MS, SECOND_MS } from "@/lib/base/duration";
import { sendingInstallation } from "./testing/sending-installation";

const everyFourMinutes = (count: number) => Array.from({ length: count }, () => 4 * MINUTE_MS);

test("a temporary refusal is retried within ten seconds with the same bytes, then less and less often, then fails", async () => {
  const { contract, provider, work, release } = await sendingInstallation();
  provider.onMessage = () => "451 4.3.0 Try again";
  const plan = await (await contract({ people: 1 })).submit();
  await work(10 * SECOND_MS);
  expect(provider.messages).toHaveLength(2);
  await work(5 * SECOND_MS);
  expect(provider.messages).toHaveLength(2);
  await work(...everyFourMinutes(75));
  expect(provider.messages).toHaveLength(10);
  expect(new Set(provider.messages.map(({ raw }) => raw)).size).toBe(1);
  expect(await release(plan)).toMatchObject({ state: "finished", counts: { failed: 1 } });
});

test("a provider that cannot be reached costs nobody their email", async () => {
  const { contract, provider, work, release } = await sendingInstallation();
  provider.onCommand = () => "drop";
  const notes = await contract({ people: 30 });
  const plan = await notes.submit();
  await work(...everyFourMinutes(12));
  expect(provider.connectionCount).toBeLessThan(30);
  provider.onCommand = () => undefined;
  await work(MINUTE_MS);
  expect(await release(plan)).toMatchObject({ state: "finished", counts: { providerAccepted: 30 } });
});

test("a closed window waits, and the plan is judged again before it goes on", async () => {
  const { contract, provider, work, release } = await sendingInstallation();
  const clauses = { audience: { maxAge: "1438m" }, cadence: { window: "10:00-09:50" }, release: { delay: "5m" } };
  const plan = await (await contract({ clauses })).submit({ notBefore: "2026-06-02T09:49:00Z" });
  await work(...everyFourMinutes(359));
  expect(await release(plan)).toMatchObject({ state: "staged", wait: { until: "2026-06-02T10:00:00.000Z" } });
  await work(4 * MINUTE_MS);
  expect(await release(plan)).toMatchObject({ state: "invalidated", stopFindings: [{ clause: "audience.maxAge" }] });
  expect(provider.messages).toEqual([]);
});

test("a deadline ends a plan that is still retrying", async () => {
  const { contract, provider, work, release } = await sendingInstallation();
  provider.onCommand = (line) => (line.includes("reader0@") ? "451 4.3.0 Try again" : undefined);
  const plan = await (await contract()).submit({ notAfter: "2026-06-01T10:00:01Z" });
  await work(SECOND_MS + 1);
  expect(await release(plan)).toMatchObject({
    state: "invalidated",
    counts: { providerAccepted: 2, cancelled: 1 },
    stopFindings: [{ clause: "notAfter" }],
  });
});

test("the send rate holds, and a single email does not wait behind a list", async () => {
  const { contract, provider, work, ok, clock } = await sendingInstallation();
  await ok("founder", "PUT /sending/limits", { dailyBudget: null, sendRate: 2 });
  const clauses = { audience: { direct: { domains: ["*"] } }, release: { budget: { recipients: 100, per: "24h" } } };
  const notes = await contract({ people: 20, clauses });
  await notes.submit();
  await work(499, 1, 500);
  expect(provider.messages).toHaveLength(3);
  clock.advance(1);
  await notes.submit({ audience: { list: undefined, to: ["urgent@readers.example"] } });
  await work(500, 500);
  expect(provider.recipients().slice(3)).toContain("urgent@readers.example");
});

test("five minutes with no broker hold every open plan, and a moment less holds none", async () => {
  const { contract, provider, work, release, restart, clock, operate } = await sendingInstallation();
  const plan = await (await contract({ clauses: { release: { delay: "6m" } } })).submit();
  for (const [downMs, state] of [
    [5 * MINUTE_MS - 1, "staged"],
    [5 * MINUTE_MS, "held"],
  ] as const) {
    await work();
    restart();
    clock.advance(downMs);
    await work();
    expect((await release(plan)).state).toBe(state);
  }
  expect(provider.messages).toEqual([]);
  await operate({ action: "resumePlan", plan: plan.id });
  await work();
  expect(provider.messages).toHaveLength(3);
});

test.each(["before", "after"])("a write that fails %s its commit sends nothing, and loses nobody", async (when) => {
  const { contract, provider, work, release, app } = await sendingInstallation();
  const notes = await contract();
  const plan = await notes.submit();
  const write = app.db.write;
  vi.spyOn(app.db, "write").mockImplementationOnce(async (turn) => {
    await write(async (tx) =>
      turn(tx).then(() => (when === "before" ? Promise.reject(new Error("disk full")) : undefined)),
    );
    throw new Error("disk full");
  });
  await expect(work()).rejects.toThrow("disk full");
  expect(provider.connectionCount).toBe(0);
  await work(10 * SECOND_MS);
  expect(provider.recipients().sort()).toEqual(notes.addresses);
  expect((await release(plan)).counts.providerAccepted).toBe(3);
});

test("an idle broker writes only its heartbeat", async () => {
  const { work, app } = await sendingInstallation();
  await work();
  const write = vi.spyOn(app.db, "write");
  await work(...Array.from({ length: 60 }, () => SECOND_MS));
  expect(write).toHaveBeenCalledTimes(2);
});

test("each stage is under a capability whose receipt names nobody", async () => {
  const { contract, work, call } = await sendingInstallation();
  await (await contract({ clauses: { release: { canary: "canary@garden.example", delay: "3m" } } })).submit();
  await work(HOUR_MS / 20);
  const { text } = await call("founder", "GET /ledger/export");
  const capabilities = text
    .split("\n")
    .filter((line) => line.includes('"capabilityIssued"'))
    .map((line) => JSON.parse(line).facts);
  expect(capabilities).toMatchObject([
    { canary: "pending", maxCount: 3, transport: "smtp" },
    { canary: "passed", contractVersion: 1 },
  ]);
  expect(text).not.toContain(".example");
});

test("a stored email that is altered never leaves: the first attempt has what was judged, and a retry is stopped", async () => {
  const { app, contract, provider, work, release } = await sendingInstallation();
  provider.onMessage = () => "451 4.3.0 Try again";
  const plan = await (await contract({ people: 1 })).submit();
  const alter = `UPDATE "Record" SET "content" = REPLACE("content", '<h2', '<h6') WHERE "receiptIndex" = ?`;
  await app.db.write(({ sql }) => sql.run(alter, [plan.receipt]));
  await work(MINUTE_MS);
  expect(provider.messages.filter(({ raw }) => raw.includes("<h6"))).toEqual([]);
  expect(await release(plan)).toMatchObject({ state: "invalidated", stopFindings: [{ code: "UNREADABLE_CONTENT" }] });
});
