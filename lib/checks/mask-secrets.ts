import type { Range } from "@/lib/artifact/draft";
import { personalData } from "./rules/personal-data";
import { secrets } from "./rules/secrets";
import { forEachParagraph } from "./scan/paragraphs";
import { scannerFor } from "./scan/scanner";

const scan = scannerFor([secrets, { ...personalData, signs: personalData.signs.filter((sign) => sign.isSecret) }]);

/** As long as the secret, so that spans still fit. The start of a long one is kept, to tell which key to revoke. */
function masked(secret: string): string {
  const kept = secret.length >= 20 ? 4 : 0;
  return secret.slice(0, kept) + secret.slice(kept).replace(/[^\n]/g, "•");
}

export function maskRanges(text: string, ranges: readonly Range[]): string {
  let result = "";
  for (const { start, end } of ranges.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    if (end <= result.length) continue;
    result +=
      text.slice(result.length, start) + masked(text.slice(start, end)).slice(Math.max(0, result.length - start));
  }
  return result + text.slice(result.length);
}

function secretRanges(text: string): Range[] {
  const ranges: Range[] = [];
  forEachParagraph(text, (paragraph, offset) => {
    scan(paragraph, "text", false, ({ start, end }) => ranges.push({ start: offset + start, end: offset + end }));
  });
  return ranges;
}

/** The keys, tokens, passwords, and card and identity numbers in a text, as written. */
export function findSecrets(text: string): string[] {
  return [...new Set(secretRanges(text).map(({ start, end }) => text.slice(start, end)))];
}

/** Hides all that `findSecrets` finds. The text keeps its length. */
export function maskSecrets(text: string): string {
  return maskRanges(text, secretRanges(text));
}

const MOST_REPLACEMENTS = 100;

/** Masks a text of a message whose content report found `known`. With none, as is usual, it is not scanned again. */
export function maskKnownSecrets(text: string, known: readonly string[]): string {
  if (known.length === 0) return text;
  const replaceIn = (result: string, secret: string): string => result.replaceAll(secret, () => masked(secret));
  return known.slice(0, MOST_REPLACEMENTS).reduce(replaceIn, maskSecrets(text));
}
