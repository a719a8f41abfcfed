import { describe, expect, it } from "vitest";
import type { Artifact } from "@/lib/channels/email/schema";
import { draftOf } from "@/lib/checks/testing/judge";
import { FEATURE_BITS, forEachFeature } from "./features";
import { MOST_DOUBTS, type ReaderModel } from "./margin";
import { readMeaning } from "./read-meaning";
import { readValues } from "./read-values";

/** A first stage that suspects one word. */
function suspecting(word: string) {
  const features: number[] = [];
  forEachFeature(word, 0, word.length, (feature) => features.push(feature));
  const weights = new Int8Array(2 ** FEATURE_BITS);
  weights[features[0]!] = 8;
  return { weights, scale: 0.85, bias: -6 };
}

const model: ReaderModel = {
  name: "test",
  machinery: suspecting("glitch"),
  voice: suspecting("me"),
  doubtFrom: -4,
  aloneFrom: 1,
  togetherFrom: 0,
  encoderShare: 0.5,
};

async function read(artifact: Artifact, opinion: number | undefined, reader = model) {
  const asked: string[] = [];
  const draft = await draftOf(artifact);
  const reading = await readMeaning(draft, reader, async (text) => (asked.push(text), opinion));
  return { ...reading, asked };
}

describe("readMeaning", () => {
  it("asks once about a passage in doubt, and marks it in both parts", async () => {
    const { asked, passages } = await read({ text: "All well.\n\nA glitch here.", html: "<p>A glitch here.</p>" }, 20);
    expect(asked).toEqual(["A glitch here."]);
    expect(passages).toEqual([
      { surface: "html", index: 0, start: 0, end: 14, category: "diagnostics", score: 99 },
      { surface: "text", index: 0, start: 11, end: 25, category: "diagnostics", score: 99 },
    ]);
  });

  it("lets the encoder clear a passage", async () => {
    expect(await read({ text: "A glitch here." }, -30)).toMatchObject({ passages: [], unsettled: 0 });
  });

  it("goes by the first stage where there is no encoder, and says so", async () => {
    expect(await read({ text: "A glitch stops me." }, undefined)).toMatchObject({
      passages: [{ category: "modelResidue", score: 98 }],
      unsettled: 1,
    });
  });

  it.each<[string, Artifact]>([
    ["code", { markdown: "See:\n\n```\nA glitch here\n```" }],
    ["a linked headline", { html: '<p><a href="https://a.example">A glitch here</a></p>', text: "A glitch here" }],
    ["a headline's tag", { markdown: "- (glitch fixed) [The compiler now reports it early](https://a.example)" }],
    ["the subject of a reply", { subject: "Re: A glitch here", text: "All well." }],
  ])("leaves out %s", async (_, artifact) => expect((await read(artifact, 20)).asked).toEqual([]));

  it("reads any other subject, where a notice only warns", async () => {
    const { passages } = await read({ subject: "One glitch", text: "All well." }, 20);
    expect(passages).toMatchObject([{ surface: "subject", score: 49 }]);
  });

  it("reads how an alt text opens, where a notice only warns", async () => {
    const html = (alt: string) => `<p>All well.</p><img src="https://a.example/a.png" alt="${alt}">`;
    const scoresOf = async (alt: string) => (await read({ html: html(alt) }, 20)).passages;
    expect(await scoresOf("One glitch")).toMatchObject([{ surface: "alt", score: 49 }]);
    expect(await scoresOf("A glitch stops me")).toMatchObject([{ surface: "alt", score: 99 }]);
    expect(await scoresOf(`A screenshot of a ${"very ".repeat(40)}long chat. A glitch stops me.`)).toEqual([]);
  });

  it("leaves another script to the first stage, and counts that as settled", async () => {
    const reading = await read({ text: "今日摘要 glitch" }, -30);
    expect(reading).toMatchObject({ asked: [], unsettled: 0, passages: [{ category: "diagnostics" }] });
  });

  it("reads what stands beside a long headline, and a sentence with a short link whole", async () => {
    const markdown =
      "[The council votes on the new bridge tonight](https://a.example): one glitch here\n\nA glitch [again](https://a.example) today";
    expect((await read({ markdown }, 20)).asked.sort()).toEqual([": one glitch here", "A glitch again today"]);
  });

  it("asks more of a passage in a long email", async () => {
    const scoreAmong = async (others: number) =>
      (await read({ text: `A glitch here.${"\n\nAll is well.".repeat(others)}` }, -6)).passages[0]?.score;
    expect([await scoreAmong(0), await scoreAmong(7), await scoreAmong(31)]).toEqual([55, 55, 42]);
  });

  it("asks less of a passage that stands before the title", async () => {
    const scoreOf = async (markdown: string) => (await read({ markdown }, -7)).passages[0]?.score;
    expect(await scoreOf("# News\n\nA glitch here.\n\nAll is well.")).toBeLessThan(50);
    expect(await scoreOf("A glitch here.\n\n# News\n\nAll is well.")).toBeGreaterThan(50);
  });

  it("adds up passages that each nearly block, but takes nothing from one that blocks alone", async () => {
    const scoresOf = async (...opinions: number[]) => {
      const draft = await draftOf({
        text: ["A glitch here.", "A glitch there."].slice(0, opinions.length).join("\n\n"),
      });
      const { passages } = await readMeaning(draft, model, async (text) => opinions[Number(text.includes("there"))]);
      return passages.find(({ start }) => start === 0)?.score;
    };
    expect(await scoresOf(-7)).toBeLessThan(50);
    expect(await scoresOf(-7, -7)).toBeGreaterThan(50);
    expect(await scoresOf(-7, 20)).toBe(await scoresOf(-7));
  });

  it("asks the encoder about fewer passages of a long email", async () => {
    const slight = { ...model, machinery: { ...model.machinery, scale: 0.2 } };
    const askedAmong = async (others: number) =>
      (await read({ text: `A glitch here.${"\n\nAll is well.".repeat(others)}` }, 20, slight)).asked;
    expect([await askedAmong(0), await askedAmong(200)]).toEqual([["A glitch here."], []]);
  });

  it("bounds the encoder's work, and still scores the rest", async () => {
    const text = Array.from({ length: MOST_DOUBTS + 5 }, (_, index) => `A glitch in ${index}.`).join("\n\n");
    const { asked, passages, unsettled } = await read({ text }, -30);
    expect([asked.length, passages.length, unsettled]).toEqual([MOST_DOUBTS, 5, 5]);
  });
});

describe("readValues", () => {
  const values = ["Harbor Labs", "A glitch stops me."];

  it("names a value only where the machinery plainly speaks", async () => {
    expect(await readValues(values, model, async () => 20)).toEqual(new Map([[values[1], "modelResidue"]]));
    expect(await readValues(values, model, async () => -1)).toEqual(new Map());
  });
});
