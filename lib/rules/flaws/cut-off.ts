import type { Range, Reading } from "@/lib/message/draft";
import { findCutSentences } from "./cut-sentence";
import { blockIf, matchesIn, NOWHERE, spanOf, type Flaw, type Place } from "./flaw";
import { openLinesOf } from "./open-lines";

const OPEN_LINK = /\]\((?:h[^\s)]{0,2000})?$|\bhttps?:\/{0,2}(?:www\.?)?(?=\s*(?![^]))/gm;
/** A marker with nothing after it, or a table's row with no end under one that has one. */
const OPEN_MARKDOWN = /\n#{2,6}$|\|\n\|(?:[^\n]*[^|\n])?$/;

/** An item or a heading that stops as its bold title opens. A footer may follow it. */
const BARELY_BEGUN = /^(?:[-*]|\d+\.|#{1,6}) \*\*["“[]?$/m;

const SHOWN = 60;
const FEWEST_CLOSED = 5;

const tailOf = ({ body: { text } }: Reading): Range => ({ start: Math.max(0, text.length - SHOWN), end: text.length });

/** HTML may leave out its end tags, so a missing one counts only from a writer who has put in the others. */
function isMarkupCut({ html, markdown }: Reading): boolean {
  const ending = markdown?.slice(-1000).trimEnd() ?? "";
  if (OPEN_MARKDOWN.test(ending) || BARELY_BEGUN.test(ending)) return true;
  const tail = html?.slice(-1000).trimEnd() ?? "";
  if (html === null || /<\/(?:html|body)>/i.test(tail)) return false;
  if (/<\/?[a-z][^<>]*$/i.test(tail)) return true;
  const count = (tag: RegExp): number => html.match(tag)?.length ?? 0;
  const closed = count(/<\/(?:div|table)>/gi);
  const isUnfinished = /^\s*<(?:!doctype|html)/i.test(html) && !/<\/(?:html|body)>/i.test(html);
  return (
    isUnfinished && count(/<\/\w+>/g) >= FEWEST_CLOSED && (count(/<(?:div|table)\b/gi) > closed || !tail.endsWith(">"))
  );
}

const FEWEST_CLIPPED = 3;
const SHORTEST_CLIPPED = 80;
const LONG_ITEM = 200;

/** A program that keeps the first so many characters of each item leaves them all one length, and in mid-sentence. */
function findClippedItems(email: Reading): Place[] {
  const unfinished = openLinesOf(email).filter(({ size, isTitle }) => size >= SHORTEST_CLIPPED && !isTitle);
  // Lines from one template have one length too, but they also end alike.
  const endings = new Map<number, Set<string>>();
  for (const { text } of unfinished)
    endings.set(text.length, (endings.get(text.length) ?? new Set<string>()).add(text.slice(-6)));
  return unfinished.flatMap(({ text: { length }, end }) => {
    const alike = endings.get(length)?.size ?? 0;
    const isRound = length % 20 === 0 || length % 50 === 0;
    const isLong = length >= LONG_ITEM;
    const isClipped = alike >= (isRound && isLong ? 2 : FEWEST_CLIPPED) && 3 * alike > unfinished.length;
    return isClipped ? { start: end - SHOWN, end, weight: blockIf(isRound || isLong) } : [];
  });
}

const fix = "Send the whole text. If a model wrote it, check that the model did not reach its output limit.";

export const CUT_OFF: Flaw[] = [
  { id: "cut-sentence", name: "text that is cut off", fix, find: findCutSentences },
  {
    id: "clipped-items",
    name: "items that are all cut off at one length",
    fix: "Shorten each item at the end of a sentence, or mark the cut with an ellipsis.",
    find: findClippedItems,
  },
  {
    id: "cut-link",
    name: "a link that is cut off",
    fix,
    find: ({ body }) =>
      matchesIn(body, OPEN_LINK)
        .map(spanOf)
        .filter(({ end }) => !/^\n[^\s()]*\)/.test(body.text.slice(end, end + 200)))
        .map((span) => ({ ...span, weight: "block" })),
  },
  {
    id: "cut-markup",
    name: "markup that stops before its end",
    fix,
    find: (email) => (isMarkupCut(email) ? [{ ...tailOf(email), weight: "block" }] : []),
  },
  {
    id: "cut-code",
    name: "a code block that is never closed",
    fix,
    find: ({ markdown }) => {
      const fences = markdown?.match(/^ {0,3}```[^`\n]*$/gm) ?? [];
      const isOpen = fences.length % 2 === 1 && !markdown?.includes("````");
      return isOpen ? [{ ...NOWHERE, weight: blockIf(!/[`.!?]\s*$/.test(markdown?.slice(-20) ?? "")) }] : [];
    },
  },
];
