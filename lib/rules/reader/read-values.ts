import type { Voice } from "@/lib/message/reader-scores";
import { firstOpinion } from "./first-stage";
import { isLatin, marginOf, MOST_DOUBTS, voiceOf, type ReaderModel, type SecondOpinion } from "./margin";
import { passagesOf } from "./passages";

/** One value stops the whole send, and a long list has many chances of a false alarm, so only the plainest count. */
const PLAIN_MARGIN = 3;

/** Most values are names, numbers and addresses, which have no second word in lower case. */
export const mayBeSentence = (value: string): boolean => /\s\p{Ll}|\p{Lo}{6}/u.test(value);

/** Finds the list values that are a notice or a model's remark, where a line for the recipient was meant to be. */
export async function readValues(
  values: string[],
  model: ReaderModel,
  secondOpinion: SecondOpinion,
): Promise<Map<string, Voice>> {
  const doubts = values
    .flatMap((value) =>
      passagesOf(value, true).map(({ start, end }) => ({
        value,
        text: value.slice(start, end),
        opinion: firstOpinion(model.machinery, value, start, end),
      })),
    )
    .filter(({ opinion }) => opinion >= model.aloneFrom)
    .sort((a, b) => b.opinion - a.opinion);
  const voices = new Map<string, Voice>();
  for (const { value, text, opinion } of doubts.slice(0, MOST_DOUBTS)) {
    const second = isLatin(text) ? await secondOpinion(text) : undefined;
    if (marginOf(model, opinion, second) >= PLAIN_MARGIN) voices.set(value, voiceOf(model, text));
  }
  return voices;
}
