import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { HOUR_MS } from "@/lib/base/duration";
import { manualClock, startInstallation, type Installation } from "@/lib/server/testing/installation";
import { carryOutErasures } from "@/lib/services/privacy/erase-person";
import { sieveMembers } from "./sieve-members";
import { sweepMembers } from "./sweep-members";

const clock = manualClock();
let ninelink: Installation;
beforeAll(async () => void (ninelink = await startInstallation({ clock, workers: [] })));
afterAll(() => ninelink.stop());

const NAMES = ["Robin Ames", "Zoë Łuk", "王 小明", "Kit O'Hara 🌱"];
const personAt = (place: number) => ({
  email: `${["ada", "élan", "zed"][place % 3]}${place}@far.example`,
  name: NAMES[place % NAMES.length]!,
  ticket: `t${(place * 7919).toString(36)}x`,
});
const people = (count: number) => Array.from({ length: count }, (_, place) => personAt(place));

async function found(list: string, q: string, limit = 200) {
  const addresses: string[] = [];
  for (let after: string | null = ""; after !== null;) {
    const query: URLSearchParams = new URLSearchParams({ q, after, limit: String(limit) });
    const { items, next } = await ninelink.ok("founder", `GET /audiences/${list}/members?${query}`);
    addresses.push(...items.map(({ address }: any) => address));
    after = next;
  }
  return addresses;
}

async function sieveAll() {
  while (await sieveMembers(ninelink.app));
}

const blocks = () => ninelink.app.db.read.prisma.memberBlock.findMany();
const starts = async () => (await blocks()).map(({ after }) => after).filter(Boolean);

test("a search finds the same people before, while and after the sieves are made", async () => {
  await ninelink.ok("founder", "PUT /audiences/same", people(2500));
  const queries = ["luk 77@", "小明 99", "明 ada12", "🌱 zed20", "7@far 'hara elan", personAt(2499).ticket, "absent"];
  const answers = () => Promise.all(queries.map((q) => found("same", q, 7)));
  const unsieved = await answers();
  expect(unsieved.map(({ length }) => length > 0)).toEqual([true, true, true, true, true, true, false]);
  while (await sieveMembers(ninelink.app)) expect(await answers()).toEqual(unsieved);
  expect(await found("same", "@far")).toHaveLength(2500);
});

test("a rare term reads few members, and a slow page ends with a cursor that loses nobody", async () => {
  await ninelink.ok("founder", "PUT /audiences/long", people(6000));
  const { email, ticket } = personAt(5999);
  let now = 0;
  const slowed = vi.spyOn(performance, "now").mockImplementation(() => (now += 100));
  try {
    const firstPage = () => ninelink.ok("founder", `GET /audiences/long/members?q=${ticket}`);
    expect(await firstPage()).toEqual({ items: [], next: expect.any(String) });
    expect(await found("long", ticket)).toEqual([email]);
    await sieveAll();
    expect(await firstPage()).toMatchObject({ items: [{ address: email }], next: null });
  } finally {
    slowed.mockRestore();
  }
});

test("a change is found at once, wherever it falls among the blocks", async () => {
  await ninelink.ok("founder", "PUT /audiences/changing", people(600));
  await sieveAll();
  const { generation } = await ninelink.app.db.read.prisma.audience.findUniqueOrThrow({ where: { id: "changing" } });
  const own = async () => (await blocks()).filter((block) => block.generation === generation);
  const [updated = "", removed = ""] = (await own()).map(({ after }) => after).filter(Boolean);
  const added = ["0first@far.example", updated, `${removed}s`, "ölast@far.example"];
  const add = added.map((email) => ({ email, name: "Quillon" }));
  await ninelink.ok("founder", "PATCH /audiences/changing", { add, remove: [removed] });
  do {
    expect((await found("changing", "uillo")).sort()).toEqual(added.toSorted());
    expect(await found("changing", "@far")).toHaveLength(602);
  } while (await sieveMembers(ninelink.app));

  const before = (await own()).length;
  for (let place = 0; place < 8; place++) {
    await ninelink.ok("founder", "PATCH /audiences/changing", { add: [`ada3-${place}@far.example`] });
    await sieveAll();
  }
  expect((await own()).length).toBeLessThanOrEqual(before + 1);
});

test("no block names somebody who was erased, or outlives its list", async () => {
  await ninelink.ok("founder", "PUT /audiences/long", people(600));
  const named = await starts();
  const address = named.find((start) => /^ada\d\d?\d?@/.test(start))!;
  await ninelink.ok("founder", "PATCH /audiences/long", { add: [{ email: "kin@far.example", name: address }] });
  await sieveAll();
  await ninelink.operate({ action: "erasePerson", address });
  await carryOutErasures(ninelink.app);
  expect(await starts()).not.toContain(address);
  expect(await found("long", "erased")).toEqual(["kin@far.example"]);

  for (const list of ["same", "long", "changing"]) await ninelink.operate({ action: "deleteList", list });
  clock.advance(HOUR_MS);
  while (await sweepMembers(ninelink.app));
  expect(await blocks()).toEqual([]);
});

test("an erasure also reaches the blocks of a list that is half swept away", async () => {
  await ninelink.ok("founder", "PUT /audiences/going", people(4500));
  await sieveAll();
  await ninelink.operate({ action: "deleteList", list: "going" });
  clock.advance(HOUR_MS);
  await sweepMembers(ninelink.app);
  const address = (await starts())[0]!;
  await ninelink.operate({ action: "erasePerson", address });
  await carryOutErasures(ninelink.app);
  expect(await starts()).not.toContain(address);
});
