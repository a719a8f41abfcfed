import { afterAll, beforeAll, expect, test } from "vitest";
import { MINUTE_MS } from "@/lib/base/duration";
import { manualClock, startInstallation, type Installation } from "@/lib/server/testing/installation";

const clock = manualClock();
let ninelink: Installation;
beforeAll(async () => void (ninelink = await startInstallation({ clock, workers: [] })));
afterAll(() => ninelink.stop());

async function askToDelete(list: string) {
  await ninelink.ok("founder", `PUT /audiences/${list}`, "email\nada@one.example\n");
  const { id, summary } = await ninelink.ok("founder", "POST /operations", { action: "deleteList", list });
  return {
    summary,
    confirm: async (who = "founder") => (await ninelink.call(who, `POST /operations/${id}/confirm`)).status,
  };
}
const exists = async (list: string) => (await ninelink.call("founder", `GET /audiences/${list}`)).status === 200;

test("a confirmation repeats its object, and works once, for its requester", async () => {
  const { summary, confirm } = await askToDelete("once");
  expect(summary).toMatchObject({ object: { id: "once" }, destination: "1 person" });
  expect([await confirm("founder2"), await exists("once")]).toEqual([404, true]);
  expect((await Promise.all([confirm(), confirm()])).sort()).toEqual([200, 409]);
  expect(await exists("once")).toBe(false);
});

test("it fails once what it showed has changed", async () => {
  const { confirm } = await askToDelete("changed");
  await ninelink.ok("sync", "PUT /audiences/changed", "email\nben@one.example\n");
  expect([await confirm(), await exists("changed")]).toEqual([409, true]);
});

test("it expires", async () => {
  const { confirm } = await askToDelete("late");
  clock.advance(10 * MINUTE_MS + 1);
  expect([await confirm(), await exists("late")]).toEqual([409, true]);
});

test("a token is stored hashed, and stops working once revoked", async () => {
  const { id, token } = await ninelink.ok("founder", "POST /tokens", { name: "Newsletter agent", role: "agent" });
  expect(JSON.stringify(await ninelink.app.db.read.prisma.token.findMany())).not.toContain(token);
  expect((await ninelink.call(token, "GET /plans")).status).toBe(200);
  await ninelink.operate({ action: "revokeToken", token: id });
  expect((await ninelink.call(token, "GET /plans")).status).toBe(401);
});
