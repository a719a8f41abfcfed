import { describe, expect, test } from "vitest";
import { digestOfContract } from "@/lib/contract/digest";
import { analyse, exampleContract, looseExhibits } from "./testing/analyse";

const contract = exampleContract(2);
const fieldsOf = async (keys: object) => (await analyse(keys)).contradictions.map(({ fields }) => fields.join(" "));
const stateOf = async (link: string, keys: object) =>
  (await analyse(keys)).trace.find((each) => each.link === link)?.state;
const resultOf = async (row: string, keys: object) =>
  (await analyse(keys, { contract })).diff.find((each) => each.row === row)?.result;
const at = (time: string) => `2026-10-05T${time}Z`;

describe("a packet", () => {
  test("is unknown throughout when it is bare or redacted", async () => {
    const analysis = await analyse({
      counts: { delivered: "[redacted]", failed: null },
      edition: { publishedAt: "" },
      timeline: null,
    });
    expect(
      new Set([...analysis.trace.map(({ state }) => state), ...analysis.diff.map(({ result }) => result)]),
    ).toEqual(new Set(["UNKNOWN"]));
    expect(new Set(Object.values(analysis.counts))).toEqual(new Set([null]));
  });

  test("keeps and shows unknown keys at any level", async () => {
    const { otherKeys } = await analyse({
      ticket: { id: 7 },
      counts: { deliverd: 3 },
      lineage: [{ link: "code", owner: "ops" }],
    });
    expect(otherKeys.map(({ path }) => path)).toEqual(["ticket", "counts.deliverd", "lineage[0].owner"]);
  });

  test.each([
    [{ edition: { publishedAt: "2026-10-05T09:00:00" } }, /edition.publishedAt has no time zone/],
    [{ counts: { targeted: -1 } }, /counts.targeted must be at least 0/],
    [{ lineage: [{ link: "deploy" }] }, /lineage\[0\].link must be one of/],
    [{ exhibits: [{ name: "a" }] }, /needs either text or base64/],
    [
      {
        exhibits: [
          { name: "a", text: "x" },
          { name: "a", text: "y" },
        ],
      },
      /earlier exhibit/,
    ],
  ])("is refused with the cause: %j", async (keys, cause) => {
    await expect(analyse(keys)).rejects.toThrow(cause);
  });
});

describe("the trace", () => {
  test("takes a pass as a claim, and lets the content outrank it", async () => {
    const lineage = [{ link: "Artifact", result: "PASS" }];
    expect(await stateOf("artifact", { lineage })).toBe("CLAIMED");
    const leaking = { lineage, edition: { excerpts: ["Hello {{first_name}},"] } };
    expect(await stateOf("artifact", leaking)).toBe("FAILED");
    expect(await fieldsOf(leaking)).toEqual(["lineage[0].result edition.excerpts"]);
  });

  test("is stale downstream of an input that is not the current one", async () => {
    const lineage = [
      { link: "code", output: "gitCommit:aaaaaaa111", result: "pass" },
      { link: "image", inputs: { code: "bbbbbbb" }, output: "ccccccc", result: "pass" },
      { link: "runtime", inputs: { image: "ccccccc" }, result: "pass" },
    ];
    expect(await stateOf("runtime", { lineage })).toBe("STALE");
  });
});

describe("contradictions", () => {
  test.each([
    [{ providerAccepted: 2, delivered: 6 }, ["counts.delivered counts.providerAccepted"]],
    [{ targeted: 5, delivered: 6 }, ["counts.delivered counts.targeted"]],
    [{ targeted: 6, providerAccepted: 5, failed: 2 }, ["counts.providerAccepted counts.failed counts.targeted"]],
    [{ targeted: 6, queued: 5, suppressed: 1, providerAccepted: 5, delivered: 2, retried: 9 }, []],
  ])("of counts: %j", async (counts, fields) => {
    expect(await fieldsOf({ counts })).toEqual(fields);
  });

  test("of order compare instants, not the order of writing", async () => {
    const timeline = [
      { at: at("09:00:00.000"), kind: "provider_accepted" },
      { at: "2026-10-05T10:59:00+02:00", kind: "queued" },
    ];
    expect(await fieldsOf({ timeline })).toEqual([]);
    expect(await fieldsOf({ timeline: [timeline[0], { at: at("09:00:00.001"), kind: "queued" }] })).toEqual([
      "timeline[0].at timeline[1].at",
    ]);
  });

  test("count a repeated receipt once", async () => {
    expect(await fieldsOf({ completionReports: [{ claimed: 2, proofs: ["a", "b"] }] })).toEqual([]);
    expect(await fieldsOf({ completionReports: [{ claimed: 2, proofs: ["a", "a"] }] })).toHaveLength(1);
  });

  test("are not raised by a true label or a faithful dispatch", async () => {
    const labelledValues = [{ label: "EXPIRED", value: -0.001, holdsWhen: "below", limit: 0 }];
    const dispatches = [{ confirmed: { id: 7, to: "A@b.example" }, dispatched: { id: "7", to: "a@b.example" } }];
    expect(await fieldsOf({ labelledValues, dispatches })).toEqual([]);
  });

  test("show an exhibit that no longer has its digest", async () => {
    const exhibits = [{ name: "a", text: "edited", digest: `sha256:${"0".repeat(64)}` }];
    expect(await fieldsOf({ exhibits })).toEqual(["exhibits[0].digest exhibits[0]"]);
  });
});

describe("the diff", () => {
  test("holds excerpts to what is forbidden, and not to the floors of a whole email", async () => {
    expect(await resultOf("content", { edition: { excerpts: ["A calm sentence."] } })).toBe("UNKNOWN");
    expect(await resultOf("content", { edition: { excerpts: ["The worker state is fine."] } })).toBe("MISMATCH");
  });

  test("is stale one millisecond past the limit", async () => {
    const sentAt = (time: string) => ({
      edition: { sources: [{ observedAt: "2026-10-04T09:00:00Z" }] },
      timeline: [{ at: at(time), kind: "providerAccepted" }],
    });
    expect(await resultOf("freshness", sentAt("09:00:00.000"))).toBe("MATCH");
    expect(await resultOf("freshness", sentAt("09:00:00.001"))).toBe("MISMATCH");
  });

  test("compares the audience and the sender with the contract", async () => {
    expect(await resultOf("audience", { edition: { list: "waitlist" }, counts: { queued: 100 } })).toBe("MATCH");
    expect(await resultOf("audience", { counts: { queued: 101 } })).toBe("MISMATCH");
    expect(await resultOf("identity", { edition: { from: "Labs <sales@other.example>" } })).toBe("MISMATCH");
  });

  test("says that a contract was broken only when the email was made under it", async () => {
    const edition = { contractDigest: digestOfContract(contract), excerpts: ["Worker state: down"] };
    expect((await analyse({ edition }, { contract })).headline.join(" ")).toContain("The email breaks");
  });
});

test("loose exhibits give findings, counts and one timeline", async () => {
  const analysis = await analyse({ exhibits: looseExhibits, counts: { delivered: 3 } });
  expect(analysis.firstFailedLink).toBe("artifact");
  expect(analysis.counts).toMatchObject({ providerAccepted: 3, delivered: 2, bounced: 1, failed: null });
  expect(analysis.contradictions.map(({ fields }) => fields)).toEqual([["counts.delivered", "exhibits[1]"]]);
  expect(analysis.timeline.slice(1, 4).map(({ at, kind }) => `${at} ${kind}`)).toEqual([
    "2026-10-05T16:11:00.000Z message",
    "2026-10-06T09:00:04.000Z dated",
    "2026-10-06T09:00:05.000Z providerAccepted",
  ]);
});

test("of several emails, the one with a finding is judged", async () => {
  const complaint = {
    name: "reply.eml",
    kind: "email",
    text: "From: a@b.example\r\nSubject: Eh?\r\n\r\nWhat was that about?",
  };
  const analysis = await analyse({ exhibits: [complaint, ...looseExhibits] });
  expect([analysis.email?.subject, analysis.firstFailedLink]).toEqual(["Today in the lab", "artifact"]);
});

test("a reported failure is overruled only by the whole email under the version that governed it", async () => {
  const artifact = contract.examples.find((example) => example.expect === "admit")?.artifact;
  const reported = (edition: object) =>
    analyse({ edition, lineage: [{ link: "artifact", result: "failed" }] }, { contract });
  expect((await reported({ artifact })).firstFailedLink).toBe("artifact");
  const overruled = await reported({ artifact, contractDigest: digestOfContract(contract) });
  expect([overruled.firstFailedLink, overruled.diff[1]?.result, overruled.contradictions.length]).toEqual([
    null,
    "MATCH",
    1,
  ]);
});

test("the marks that redaction leaves are not findings", async () => {
  const excerpts = ["Hello [name 1], this went to [address 2].", "[REDACTED]", "Dear [redacted],"];
  expect((await analyse({ edition: { excerpts } })).findings).toEqual([]);
});
