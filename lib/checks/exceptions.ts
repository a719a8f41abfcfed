import type { Draft, Range, Surface } from "@/lib/artifact/draft";
import type { Contract } from "@/lib/contract/schema";
import { textOf, type Leak } from "./leak";

/** How much of a quotation, on each side of a leak, must be in the message being answered. */
const QUOTE_CONTEXT = 30;

/** Ranges are in order and do not overlap. */
function rangeAround(ranges: readonly Range[], { start, end }: Range): Range | undefined {
  let [low, high] = [0, ranges.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((ranges[middle]?.start ?? 0) <= start) low = middle + 1;
    else high = middle;
  }
  const range = ranges[low - 1];
  return range && start < range.end && end <= range.end ? range : undefined;
}

function isInPhrase(leak: Leak, phrase: string): boolean {
  const nearby = leak.surface.text.slice(Math.max(0, leak.end - phrase.length), leak.start + phrase.length);
  return leak.end - leak.start <= phrase.length && nearby.replaceAll("\n", " ").includes(phrase.replaceAll("\n", " "));
}

/** A pattern for a whole line can run past the code span that it starts in. */
function isInCode(leak: Leak): boolean {
  const { surface, start } = leak;
  const first = start + Math.max(0, textOf(leak).search(/\S/));
  const code = rangeAround(surface.code, { start: first, end: first + 1 });
  return code !== undefined && (leak.end <= code.end || !surface.text.slice(code.end, leak.end).trim().includes("\n"));
}

/** Wrapping and quotation marks differ between a message and a quotation of it. */
function squeeze(text: string): string {
  return text.normalize("NFKC").replace(/[\s>\p{Cf}]+/gu, "");
}

function quotationAround({ text, quoted }: Surface, leak: Range): string | undefined {
  const range = rangeAround(quoted, { start: leak.start, end: leak.start + 1 });
  if (!range) return undefined;
  const before = text.slice(Math.max(range.start, leak.start - QUOTE_CONTEXT), leak.start);
  const after = text.slice(leak.end, Math.min(range.end, leak.end + QUOTE_CONTEXT));
  return `${before.split("\n").at(-1)}${text.slice(leak.start, leak.end)}${after.split("\n", 1)[0]}`;
}

/** Returns a test of whether the contract lets a leak through. Terms and patterns are never excepted. */
export function exceptionsFor(draft: Draft, { forbid, except }: Contract): (leak: Leak) => boolean {
  let answered: string | undefined;

  const isQuotedFromAnswered = (leak: Leak): boolean => {
    const quotation = quotationAround(leak.surface, leak);
    return quotation !== undefined && (answered ??= squeeze(draft.answering ?? "")).includes(squeeze(quotation));
  };

  return (leak) => {
    if (!leak.category) return false;
    if (!forbid.categories[leak.category] || except.phrases.some((phrase) => isInPhrase(leak, phrase))) return true;
    if (leak.category === "secrets") return false;
    return (except.codeSamples && isInCode(leak)) || (except.quotedText && isQuotedFromAnswered(leak));
  };
}
