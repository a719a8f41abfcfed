import fc from "fast-check";
import { expect, test } from "vitest";
import { fingerprint, similarities, similarity } from "./novelty";
import { randomText } from "./testing/batches";
import { draftOf } from "@/lib/checks/testing/judge";

const WORDS = randomText(12_000).replace(/\d/g, "e").toLowerCase().match(/.{6}/g)!;
const passage = (from: number, to: number) => WORDS.slice(from, to).join(" ");
const alike = async (a: string, b: string) =>
  similarity(fingerprint(await draftOf({ text: a })), fingerprint(await draftOf({ text: b })));

test("case, punctuation and numbers do not make an email new", async () => {
  expect(await alike("On 3 May, we picked 40 ripe tomatoes.", "ON 4 MAY we picked 52 ripe tomatoes!")).toBe(1);
});

test("similarity follows the share of text in common, for short emails and long", async () => {
  for (const size of [20, 600]) {
    expect(await alike(passage(0, 2 * size), passage(size, 3 * size))).toBeCloseTo(1 / 3, 0.6);
    expect(await alike(passage(0, size), passage(size, 2 * size))).toBe(0);
  }
});

test("an email that repeats one passage is like that passage", async () => {
  expect(await alike(`${passage(0, 200)} `.repeat(30), passage(0, 200))).toBeGreaterThan(0.9);
});

test("it works without spaces between words", async () => {
  expect(
    await alike(
      "今週は新しい研究を紹介します。ぜひ読んでください。",
      "今週は新しい研究を紹介します。ぜひ見てください。",
    ),
  ).toBeGreaterThan(0.5);
  expect(await alike("今週は新しい研究を紹介します。", "雨の後にトマトが割れる理由。")).toBe(0);
});

test("a fingerprint is short, and one of no words is like no other", async () => {
  expect(fingerprint(await draftOf({ text: passage(0, 2000) })).length).toBeLessThanOrEqual(684);
  expect(await alike("123", "Hello there")).toBe(0);
});

const sketch = (...hashes: number[]) => Buffer.from(Uint32Array.from(hashes).buffer).swap32().toString("base64url");
const emailsOf = (fingerprints: string[]) => fingerprints.map((fingerprint) => ({ fingerprint }));

test("one measure serves for fingerprints of any length, in any order", () => {
  const others = [sketch(1, 2, 3, 5, 2 ** 31 + 1), sketch(5), "", sketch(2 ** 31 + 1, 2 ** 32 - 1), sketch(2, 3)];
  expect(similarities(sketch(1, 5, 2 ** 31 + 1), emailsOf(others))).toEqual([3 / 5, 1 / 3, 0, 1 / 4, 0]);
});

test("similarity is the share of the 128 smallest hashes of two emails that both have", () => {
  const ascending = (hashes: number[]) => [...new Set(hashes)].sort((a, b) => a - b).slice(0, 128);
  const hashes = fc
    .array(fc.nat(400), { minLength: 1, maxLength: 300, size: "max" })
    .map((each) => ascending(each.map((n) => n * 10_000_384)));
  const holds = (own: number[], others: number[][]) => {
    const expected = others.map((other) => {
      const sample = ascending([...own, ...other]);
      return sample.filter((hash) => own.includes(hash) && other.includes(hash)).length / sample.length;
    });
    expect(similarities(sketch(...own), emailsOf(others.map((other) => sketch(...other))))).toEqual(expected);
  };
  fc.assert(fc.property(hashes, fc.array(hashes), holds), { seed: 1, numRuns: 100 });
});
