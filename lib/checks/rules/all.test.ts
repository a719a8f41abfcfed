import { readdirSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { scannerFor, type Scanner } from "@/lib/checks/scan/scanner";
import { readBatch } from "@/lib/checks/testing/batches";
import { emailWith, judge, type Sample } from "@/lib/checks/testing/judge";
import { RULES } from "./all";

const FOLDER = new URL("../testing/samples/", import.meta.url);
const BATCHES = readdirSync(FOLDER).map((name) => ({ name, ...readBatch(new URL(name, FOLDER)) }));

const categoriesOf = async (sample: Sample) =>
  (await judge(emailWith(sample))).findings.map(({ category }) => category);

describe.each(BATCHES)("the model-labelled samples of $name", ({ leaks, lookalikes }) => {
  test.each(Object.entries(leaks))("%s are blocked and named", async (category, samples) => {
    for (const sample of samples) expect(await categoriesOf(sample), JSON.stringify(sample)).toContain(category);
  });

  test("lookalikes are admitted", async () => {
    for (const sample of lookalikes) expect(await categoriesOf(sample), JSON.stringify(sample)).toEqual([]);
  });
});

const TEXTS = BATCHES.flatMap(({ leaks, lookalikes }) => [...Object.values(leaks).flat(), ...lookalikes])
  .flatMap((sample) => Object.values(sample))
  .flatMap((text: string) => text.split("\n\n"));

function hitsOf(scan: Scanner, text: string) {
  const hits: { category: string; start: number; end: number }[] = [];
  scan(text, "text", false, ({ rule: { category }, start, end }) => hits.push({ category, start, end }));
  return hits;
}

test("running only the cued signs finds each category that running them all does", () => {
  const [cued, exhaustive] = [scannerFor(RULES), scannerFor(RULES, (entries) => () => entries)];
  const categories = (scan: Scanner, text: string) => new Set(hitsOf(scan, text).map(({ category }) => category));
  for (const text of TEXTS) expect(categories(cued, text), text).toEqual(categories(exhaustive, text));
});

test("no splice of samples makes a sign throw, or report a span outside the text", () => {
  const scan = scannerFor(RULES);
  const piece = fc
    .tuple(fc.constantFrom(...TEXTS), fc.nat(60), fc.nat(60))
    .map(([text, from, length]) => text.slice(from, from + length));
  fc.assert(
    fc.property(fc.array(fc.oneof(piece, fc.string({ unit: "binary", maxLength: 3 }))), (pieces) => {
      const text = pieces.join("");
      return hitsOf(scan, text).every(({ start, end }) => start >= 0 && start < end && end <= text.length);
    }),
    { seed: 3, numRuns: 1000 },
  );
});
