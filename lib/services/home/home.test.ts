import { afterAll, beforeAll, expect, test } from "vitest";
import { HOUR_MS } from "@/lib/base/duration";
import { manualClock, startInstallation, type Installation } from "@/lib/server/testing/installation";

const clock = manualClock("2026-03-28T22:30:00Z");
const LEAK = { artifact: { subject: "Hello undefined" } };
let ninelink: Installation;
beforeAll(async () => void (ninelink = await startInstallation({ clock, workers: [] })));
afterAll(() => ninelink.stop());

const limitedTo = (contract: string) => ninelink.newToken("reviewer", "limited", [contract]);

test("verdicts fall on the reader's calendar days, across a change of clocks", async () => {
  expect((await ninelink.ok("writer", "GET /home")).isSetUp).toBe(false);
  const contract = await ninelink.contract();
  await contract.submit();
  clock.advance(HOUR_MS / 2);
  await contract.submit(LEAK);
  clock.advance(23 * HOUR_MS);
  await contract.submit(LEAK);

  const inBerlin = await ninelink.ok("writer", "GET /home/activity?days=3&timeZone=Europe/Berlin");
  expect(inBerlin.days).toEqual([
    { date: "2026-03-28", admitted: 1, blocked: 0 },
    { date: "2026-03-29", admitted: 0, blocked: 1 },
    { date: "2026-03-30", admitted: 0, blocked: 1 },
  ]);
  expect(inBerlin.clauses).toContainEqual({ clause: "forbid.categories.brokenValues", blocked: 2 });
  expect((await ninelink.ok("writer", "GET /home/activity?days=1")).days).toEqual([
    { date: "2026-03-29", admitted: 0, blocked: 1 },
  ]);
  expect((await ninelink.call("writer", "GET /home/activity?timeZone=Nowhere")).status).toBe(400);
});

test("Home follows an email from staged to held, and lists what would free it", async () => {
  const contract = await ninelink.contract();
  const reader = await limitedTo(contract.id);
  const plan = await contract.submit();
  expect(await ninelink.ok(reader, "GET /home")).toMatchObject({
    isSetUp: true,
    onTheirWay: { items: [{ id: plan.id }] },
  });

  await ninelink.ok("reviewer", "POST /corrections", { contract: contract.id, quote: "Too chatty." });
  await ninelink.ok("agent", "POST /contracts", contract.document({ forbid: { terms: ["folks"] } }));
  expect(await ninelink.ok(reader, "GET /home")).toMatchObject({
    corrections: { items: [{ quote: "Too chatty." }] },
    versions: { items: [{ contract: contract.id, version: 2 }] },
    holds: { items: [{ cause: "correction", contract: contract.id, plans: 1, recipients: 3 }], hasMore: false },
    onTheirWay: { items: [] },
  });
});

test("a token limited to one contract sees nothing of another", async () => {
  const other = await ninelink.contract();
  await other.submit(LEAK);
  await other.submit();
  await ninelink.ok("reviewer", "POST /corrections", { contract: other.id, quote: "Too long." });
  await ninelink.ok("agent", "POST /contracts", other.document({ forbid: { terms: ["folks"] } }));

  const reader = await limitedTo("unused");
  expect((await ninelink.call(reader, "GET /home")).text).not.toContain(other.id);
  expect(await ninelink.ok(reader, "GET /home/activity?days=1")).toMatchObject({
    days: [{ admitted: 0, blocked: 0 }],
    clauses: [],
  });
  expect((await ninelink.call(reader, `GET /home/activity?contract=${other.id}`)).status).toBe(403);
});
