import { forEachFeature } from "./features";

/** A linear model over hashed features. It is cheap enough to read every passage. */
export interface FirstStage {
  /** Signed square roots, so that small weights keep their detail. Features share them where there are too few. */
  weights: Int8Array;
  /** What a weight of 1 is worth, in log odds. */
  scale: number;
  bias: number;
}

/** The log odds for the features that `forEach` visits. */
export function oddsOf(
  { weights, scale, bias }: FirstStage,
  forEach: (visit: (feature: number) => void) => void,
): number {
  const mask = weights.length - 1;
  let [sum, count] = [0, 0];
  forEach((feature) => {
    const root = weights[feature & mask] ?? 0;
    sum += root * Math.abs(root);
    count++;
  });
  return bias + (scale * sum) / Math.sqrt(count);
}

/** One word says too little to tell who is speaking. */
const FEWEST_WORDS = 2;

/** The log odds that the machinery speaks in a passage. */
export function firstOpinion(stage: FirstStage, text: string, start: number, end: number): number {
  let words = 0;
  const odds = oddsOf(stage, (visit) => (words = forEachFeature(text, start, end, visit)));
  return words < FEWEST_WORDS ? -Infinity : odds;
}
