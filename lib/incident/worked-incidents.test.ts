import { expect, test } from "vitest";
import { readDocument } from "@/lib/base/read-document";
import { packetSchema } from "./packet";
import { analyse, exampleContract, readExample } from "./testing/analyse";

const packet = (name: string) => readDocument(readExample(`incidents/${name}.yaml`), packetSchema, name);

async function worked(name: string) {
  const analysis = await analyse(packet(name));
  expect(analysis.reconstruction).toMatch(/^Rebuilt/);
  expect(analysis.otherKeys).toEqual([]);
  return { ...analysis, kinds: analysis.contradictions.map(({ kind }) => kind) };
}

test("the diagnostic is found with no contract, and the correction stopped at the requirement", async () => {
  const analysis = await worked("1-diagnostic-in-an-edition");
  expect(analysis.firstFailedLink).toBe("requirement");
  expect(analysis.findings.map(({ category }) => category)).toContain("diagnostics");
  expect(analysis.counts).toMatchObject({ providerAccepted: 24, delivered: null });
  expect(analysis.contradictions).toMatchObject([{ fields: ["edition.publishedAt", "edition.evidenceCutoff"] }]);
});

test("a contract written afterwards would have blocked it, and was not broken", async () => {
  const { headline } = await analyse(packet("1-diagnostic-in-an-edition"), { contract: exampleContract(2) });
  expect(headline.join(" ")).toMatch(/“Daily research edition” would have blocked/);
});

test("the story dispatched was not the one confirmed", async () => {
  const analysis = await worked("2-wrong-story-dispatched");
  expect([analysis.firstFailedLink, analysis.kinds]).toEqual(["queue", ["dispatch"]]);
  expect(analysis.contradictions[0]?.message).toMatch(/916.*874/);
});

test("labels contradict their raw values, and a malformed value is unknown", async () => {
  const analysis = await worked("3-label-against-its-value");
  expect(analysis.firstFailedLink).toBe("requirement");
  expect(analysis.contradictions.map(({ fields }) => fields[0])).toEqual([
    "labelledValues[0].label",
    "labelledValues[1].label",
    "lineage[1].result",
  ]);
  expect(analysis.unknowns.join(" ")).toContain("NaN");
});

test("three conclusions overstate their quotes, one has none, and the sound one is left alone", async () => {
  const { conclusions, kinds } = await worked("4-dropped-qualifiers");
  expect(kinds).toEqual(["qualifier", "qualifier", "qualifier"]);
  expect(conclusions).toMatchObject([
    { dropped: ["if"], added: ["everywhere"] },
    { dropped: ["worth"] },
    { dropped: ["unauthorized"] },
    { sourcing: "unsourced", standing: "notEstablished", writtenStanding: "supported" },
    { sourcing: "checked", standing: "supported", dropped: [], added: [] },
  ]);
});

test("six were claimed and two proved", async () => {
  const analysis = await worked("5-six-claimed-two-proved");
  expect([analysis.firstFailedLink, analysis.kinds]).toEqual(["effect", ["completion", "label"]]);
  expect(analysis.contradictions[0]?.message).toMatch(/claimed 6 .* prove 2/);
});
