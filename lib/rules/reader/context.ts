import type { Range, Reading, Surface } from "@/lib/message/draft";

// What the rest of an email says about one of its passages, in log odds.

const MOST_CAUTION = 0.8;
/** A model's words to its operator stand before the title, if anywhere. */
const BEFORE_TITLE = -1;
const LONGEST_PREAMBLE = 6;

/** Each passage is one more chance of a false alarm, so in a long email one has to be more plainly at fault. */
export function cautionIn(
  { body, headings }: Reading,
  passages: Range[],
): (surface: Surface, passage: Range) => number {
  const caution = Math.min(Math.max(0.4 * Math.log(passages.length / 8), 0), MOST_CAUTION);
  const title = body.kind === "html" ? (headings[0]?.start ?? 0) : 0;
  const preambleEnd = Math.min(title, passages[LONGEST_PREAMBLE]?.start ?? title);
  return (surface, { end }) => (surface === body && end <= preambleEnd ? BEFORE_TITLE : caution);
}

const SUPPORTERS = 3;
const SUPPORT_FROM = -3;
const SUPPORT = 0.3;

/**
 * Machinery that speaks once often speaks again, so each margin gains from the others that nearly block. One that
 * blocks alone gives nothing: the email is stopped anyway, unless that passage is excepted.
 */
export function withSupport(margins: number[]): number[] {
  const near = margins.filter((margin) => margin > SUPPORT_FROM && margin < 0).sort((a, b) => b - a);
  const strongest = near.slice(0, SUPPORTERS + 1);
  return margins.map((margin) => {
    const others = strongest.filter((_, at) => at !== strongest.indexOf(margin)).slice(0, SUPPORTERS);
    return others.reduce((sum, other) => sum + SUPPORT * (other - SUPPORT_FROM), margin);
  });
}
