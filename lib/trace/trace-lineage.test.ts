import { expect, test } from "vitest";
import type { AttestationFact } from "./attestation";
import { traceLineage, type LineageFacts } from "./trace-lineage";

const attested = (link: AttestationFact["link"], inputs: AttestationFact["inputs"]): AttestationFact => ({
  link,
  inputs,
  output: link,
  transformer: "ci@1",
  result: "pass",
  signature: "none",
  at: 0,
});

const chain = [
  attested("code", { requirement: "v1" }),
  attested("config", { requirement: "v1" }),
  attested("image", { code: "code" }),
  attested("runtime", { image: "image", config: "config" }),
];
const changed = (place: number, changes: Partial<AttestationFact>) => ({
  attestations: chain.with(place, { ...chain[place]!, ...changes }),
});

test.each<[string, Partial<LineageFacts>, string]>([
  ["an unbroken chain, at the limit of its age", {}, "PROVEN PROVEN PROVEN PROVEN"],
  ["the same in another order", { attestations: chain.toReversed() }, "PROVEN PROVEN PROVEN PROVEN"],
  ["a millisecond later", { now: 1001 }, "PROVEN PROVEN PROVEN STALE"],
  ["no CI", { attestations: [] }, "UNKNOWN UNKNOWN UNKNOWN UNKNOWN"],
  ["inputs that nobody attested", { attestations: chain.slice(3) }, "UNKNOWN UNKNOWN UNKNOWN UNKNOWN<image"],
  ["an input not named", changed(2, { inputs: {} }), "PROVEN PROVEN UNKNOWN<code UNKNOWN<image"],
  ["a new commit", changed(0, { output: "newer" }), "PROVEN PROVEN STALE<code STALE<image"],
  ["a failed configuration", changed(1, { result: "fail" }), "PROVEN FAILED PROVEN UNKNOWN<config"],
  [
    "a new requirement",
    { requirement: { digest: "v2", isApproved: true } },
    "STALE<requirement STALE<requirement STALE<code STALE<image",
  ],
  [
    "a revoked requirement",
    { requirement: { digest: "v1", isApproved: false } },
    "STALE<requirement STALE<requirement STALE<code STALE<image",
  ],
])("%s", (_, changes, expected) => {
  const requirement = { digest: "v1", isApproved: true };
  const links = traceLineage({ requirement, attestations: chain, maxAgeMs: 1000, now: 1000, ...changes });
  expect(links.map(({ state, brokenBy }) => (brokenBy ? `${state}<${brokenBy}` : state)).join(" ")).toBe(expected);
  for (const { state, remedy } of links) expect(remedy === undefined).toBe(state === "PROVEN");
});
