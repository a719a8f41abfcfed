import { describe, expect, test } from "vitest";
import { HOUR_MS, MINUTE_MS } from "@/lib/base/duration";
import { toInstant } from "@/lib/base/fields";
import { DIFF_ROWS, LINKS, type Verdict } from "@/lib/verdict/verdict";
import { afterAdmission } from "./after-admission";
import { judgeSample, SAMPLE_MARKDOWN, SAMPLE_NOW } from "./testing/samples";

const clausesOf = ({ findings }: Verdict) => findings.map(({ clause }) => clause);
const stateOf = ({ trace }: Verdict, name: string) => trace.find(({ link }) => link === name)!.state;
const source = (ageMs: number, url = "https://soil.example/study") => ({
  url,
  observedAt: toInstant(SAMPLE_NOW - ageMs),
});
const audience = (listed: number, more = {}) => ({
  exists: true,
  listed,
  suppressed: 0,
  skipped: 0,
  syncedAt: SAMPLE_NOW,
  snapshot: "sha256:0",
  ...more,
});
const DIRECT = {
  audience: { direct: { domains: ["customers.example"] } },
  release: { budget: { recipients: 10, per: "day" } },
};
const to = (...addresses: string[]) => ({ audience: { list: undefined, to: addresses } });

test("a good plan is admitted with six rows and nine links, and nothing unseen is proven", async () => {
  const verdict = await judgeSample();
  expect(verdict.verdict).toBe("admit");
  expect(verdict.diff.map(({ row }) => row)).toEqual(DIFF_ROWS);
  expect(verdict.trace.map(({ link }) => link)).toEqual(LINKS);
  expect(verdict.trace.filter(({ state }) => state === "PROVEN").map(({ link }) => link)).toEqual(["artifact"]);
});

test("clauses that need stored state are listed as not checked, and do not block", async () => {
  const clauses = {
    value: { maxSimilarity: 0.5 },
    cadence: { maxEditions: 0, per: "day" },
    release: { budget: { recipients: 0, per: "day" } },
    cost: { perMessage: 1, maxPerEdition: 0 },
    lineage: { require: ["runtime"] },
  };
  const { verdict, notChecked } = await judgeSample({ clauses });
  expect(verdict).toBe("admit");
  expect(notChecked.map(({ clause }) => clause)).toEqual(
    expect.arrayContaining([
      "value.maxSimilarity",
      "cadence.maxEditions",
      "release.budget",
      "cost.maxPerEdition",
      "lineage.require",
      "audience.maxRecipients",
    ]),
  );
});

describe("each limit admits at its edge and blocks just past it", () => {
  const freshFor15m = { sources: { maxAge: "15m" } };
  test.each([
    [
      "sources.maxAge",
      (past: number) => ({ clauses: freshFor15m, plan: { sources: [source(0), source(15 * MINUTE_MS + past)] } }),
    ],
    [
      "sources.maxAge",
      (past: number) => ({
        clauses: { ...freshFor15m, release: { delay: "10m" } },
        plan: { sources: [source(5 * MINUTE_MS + past)] },
      }),
    ],
    [
      "sources.maxAge",
      (past: number) => ({
        clauses: freshFor15m,
        plan: { sources: [source(0)], notBefore: toInstant(SAMPLE_NOW + 15 * MINUTE_MS + past) },
      }),
    ],
    ["sources.maxAge", (past: number) => ({ clauses: freshFor15m, plan: { sources: [source(-past)] } })],
    ["audience.maxRecipients", (past: number) => ({ facts: { audience: audience(1005 + past, { suppressed: 5 }) } })],
    ["audience.maxRecipients", (past: number) => ({ facts: { audience: audience(1000 + past, { skipped: 900 }) } })],
    [
      "audience.expectedCount",
      (past: number) => ({
        plan: { audience: { expectedCount: 7 } },
        facts: { audience: audience(7 + past, { suppressed: 2 }) },
      }),
    ],
    [
      "audience.maxAge",
      (past: number) => ({
        clauses: { audience: { maxAge: "1h" } },
        facts: { audience: audience(1, { syncedAt: SAMPLE_NOW - HOUR_MS - past }) },
      }),
    ],
    [
      "cost.maxPerEdition",
      (past: number) => ({
        clauses: { cost: { perMessage: 0.1, maxPerEdition: 0.3 } },
        facts: { audience: audience(2), usage: { editionRecipients: 1 + past } },
      }),
    ],
    [
      "release.budget",
      (past: number) => ({
        clauses: DIRECT,
        facts: { audience: audience(4), usage: { budget: { used: 6 + past, freesAt: null } } },
      }),
    ],
    [
      "cadence.window",
      (past: number) => ({ clauses: { cadence: { window: "22:00-10:00" } }, facts: { now: SAMPLE_NOW - 1 + past } }),
    ],
    [
      "notAfter",
      (past: number) => ({
        clauses: { release: { delay: "1h" } },
        plan: { notAfter: toInstant(SAMPLE_NOW + HOUR_MS - past) },
      }),
    ],
    [
      "value.maxSimilarity",
      (past: number) => ({
        clauses: { value: { maxSimilarity: 0.5 } },
        facts: { nearestEdition: { plan: "old", similarity: 0.5 + past / 1000 } },
      }),
    ],
  ])("%s", async (clause, caseAt) => {
    expect(clausesOf(await judgeSample(caseAt(0)))).toEqual([]);
    expect(clausesOf(await judgeSample(caseAt(1)))).toEqual([clause]);
  });
});

test.each([
  ["2026-03-28T20:00:00Z", "08:00-18:00", "2026-03-29T06:00:00.000Z"],
  ["2026-10-24T20:00:00Z", "08:00-18:00", "2026-10-25T07:00:00.000Z"],
  ["2026-03-28T20:00:00Z", "02:10-02:50", "2026-03-30T00:10:00.000Z"],
])("at %s, the window %s in Berlin next opens at %s", async (at, window, retryAt) => {
  const { findings } = await judgeSample({
    clauses: { cadence: { window, timeZone: "Europe/Berlin" } },
    facts: { now: Date.parse(at) },
  });
  expect(findings).toMatchObject([{ code: "OUTSIDE_WINDOW", retryAt }]);
});

test.each([
  ["https://soil.example/a", true],
  ["https://www.SOIL.example./a", true],
  ["https://topsoil.example/a", false],
  ["https://soil.example.other.example/a", false],
  ["https://soil.example@other.example/a", false],
  ["ftp://soil.example/a", false],
])("the source %s is within soil.example: %s", async (url, isAllowed) => {
  const { verdict } = await judgeSample({
    clauses: { sources: { hosts: ["soil.example"] } },
    plan: { sources: [source(0, url)] },
  });
  expect(verdict).toBe(isAllowed ? "admit" : "block");
});

test("a source that Ninelink must see is invalid until it has been fetched", async () => {
  const { url } = source(0);
  const seen = async (observations: any[]) =>
    clausesOf(
      await judgeSample({
        clauses: { sources: { hosts: ["soil.example"], verify: true } },
        plan: { sources: [source(0)] },
        facts: { observations },
      }),
    );
  expect(await seen([])).toEqual(["sources.verify"]);
  expect(await seen([{ status: "fetched", url, at: 0, httpStatus: 404, digest: "" }])).toEqual(["sources.verify"]);
  expect(await seen([{ status: "fetched", url, at: 0, httpStatus: 200, digest: "" }])).toEqual([]);
});

test("one-to-one mail goes only to the exact domains allowed", async () => {
  expect(clausesOf(await judgeSample({ clauses: DIRECT, plan: to("Ada@Customers.Example") }))).toEqual([]);
  for (const address of ["ada@notcustomers.example", "ada@mail.customers.example"]) {
    expect(clausesOf(await judgeSample({ clauses: DIRECT, plan: to("ben@customers.example", address) }))).toEqual([
      "audience.direct",
    ]);
  }
  expect(clausesOf(await judgeSample({ plan: to("ada@customers.example") }))).toEqual(["audience.direct"]);
});

test("every reason is listed, each with a fix, and a secret is shown nowhere", async () => {
  const secret = ["ghp", "Zq8rT2vLx5NcW7bKd3HsY9mPfA4gJ6uE1oVi"].join("_");
  const artifact = {
    from: "sales@other.example",
    replyTo: "me@other.example",
    markdown: `${SAMPLE_MARKDOWN}\nFetched with ${secret}\n`,
  };
  const verdict = await judgeSample({
    plan: { artifact, audience: { list: "staff" }, contract: { digest: `sha256:${"1".repeat(64)}` } },
  });
  expect(clausesOf(verdict)).toEqual([
    "contract",
    "forbid.categories",
    "audience.lists",
    "identity.from",
    "identity.replyTo",
  ]);
  expect(verdict.findings.every(({ message, fix }) => message && fix)).toBe(true);
  expect(["requirement", "queue", "artifact"].map((link) => stateOf(verdict, link))).toEqual([
    "FAILED",
    "FAILED",
    "FAILED",
  ]);
  expect(JSON.stringify(verdict)).not.toContain(secret);
});

test("the effect is proven by a provider, and never by the outbox", async () => {
  const counts = {
    targeted: 6,
    open: 0,
    providerAccepted: 2,
    delivered: 0,
    failed: 4,
    suppressed: 0,
    skipped: 0,
    cancelled: 0,
    outcomeUnknown: 0,
  };
  const after = async (transport: string) =>
    afterAdmission(await judgeSample(), { counts, stopFindings: [], transport }).trace.at(-1);
  expect(await after("smtp")).toMatchObject({
    state: "PROVEN",
    reason: expect.stringMatching(/^2 of 6 accepted.*not delivery/),
  });
  expect(await after("outbox")).toMatchObject({
    state: "UNKNOWN",
    reason: expect.stringContaining("Nothing left this machine"),
  });
});

test("the content row says that the rules found nothing only where there is no warning", async () => {
  const actualOf = ({ diff }: Verdict) => diff.find(({ row }) => row === "content")!.summary.actual;
  expect(actualOf(await judgeSample())).toMatch(/^The rules found nothing\./);
  const warned = await judgeSample({
    clauses: { forbid: { categories: { diagnostics: "warn" } } },
    plan: { artifact: { markdown: `${SAMPLE_MARKDOWN}\n\nStatus: INFERENCE_UNAVAILABLE` } },
  });
  expect([warned.verdict, warned.warnings[0]?.code]).toEqual(["admit", "SUSPICIOUS_CONTENT"]);
  expect(actualOf(warned)).toMatch(/^The rules found something worth a look, and nothing that blocks\./);
});
