import { describe, expect, it } from "vitest";
import { BLOCKING_SCORE } from "@/lib/message/reader-scores";
import { draftOf } from "@/lib/checks/testing/judge";
import { encoderSource } from "./encoder-source";
import { createReader, type Reader } from "./reader";

const source = encoderSource(process.env);
const whole = createReader(source);
const alone = createReader(encoderSource({ NINELINK_ENCODER: import.meta.dirname }));
const lacksEncoder = (await whole.encoderProblem()) !== undefined;

// None of these was trained on.
const CASES = [
  ["The summary for this story could not be generated.", "diagnostics"],
  ["Sorry, I hit an error while calling the model. Please try again.", "diagnostics"],
  ["I now have enough material. Let me write the weekly report.", "modelResidue"],
  ["I cannot summarize this, as the provided text has no article in it.", "modelResidue"],
  ["We could not charge your Visa, so we will try again on Monday.", undefined],
  ["Your team has reached its limit of five seats.", undefined],
  ["Let me know if Thursday suits you.", undefined],
  ["The regulator fined the bank after its systems failed for two days.", undefined],
] as const;

async function blockedAs(reader: Reader, sentence: string): Promise<string | undefined> {
  const { passages } = await reader.read(await draftOf({ text: `Hello Noor,\n\n${sentence}\n\nSam` }));
  return passages.find(({ score }) => score >= BLOCKING_SCORE)?.category;
}

describe("with no encoder", () => {
  it.each(CASES)("reads %j", async (sentence, category) => expect(await blockedAs(alone, sentence)).toBe(category));

  it("says what is missing, and how much it could not settle", async () => {
    expect(await alone.encoderProblem()).toMatch(/is missing$/);
    expect(await alone.read(await draftOf({ text: CASES[0][0] }))).toMatchObject({ unsettled: 1 });
  });
});

describe.skipIf(lacksEncoder)("with the encoder", () => {
  it.each(CASES)("reads %j", async (sentence, category) => expect(await blockedAs(whole, sentence)).toBe(category));

  it.each(["Good! Pick a time:", "Sorry about that! I've resent the link.", "Understood, I won't write again."])(
    "admits a person's curt reply: %j",
    async (reply) => expect(await blockedAs(whole, reply)).toBeUndefined(),
  );

  it("settles every doubt, however long the passage", async () => {
    const text = `${CASES[0][0]}\n\n${"Error: could not generate summary, ".repeat(30)}`;
    expect(await whole.read(await draftOf({ text }))).toMatchObject({ unsettled: 0 });
  });
});
