import type { Range, Reading } from "@/lib/message/draft";
import { covers } from "@/lib/message/surfaces/ranges";
import { blockIf, canSpare, hasMoreThanText, matchesIn, NOWHERE, spanOf, type Flaw, type Place } from "./flaw";
import { outlineOf } from "./outline";

const SIGN_OFF = String.raw`(?:(?:(?:best|kind|warm|many) )?(?:best|regards|wishes|thanks|thank you|cheers|sincerely|warmly)[,.!]?(?:\n|$)|(?:[—–] ?\w{2,20}|(?:auto-)?generated (?:by|on|at|with) [^\n]{1,100})\s*$)`;
const CLOSING = String.raw`(?:please )?let (?:me|us) know|if you have any questions|thanks? (?:you )?for`;
const ANNOUNCES_LIST = String.raw`(?<=\b(?:here are|following \w{2,20}s\b)[^\n]{0,80}:)`;
const LAST_COLON = new RegExp(
  String.raw`:(?:(?=\s{0,20}$|\n\s{0,20}${SIGN_OFF})|(?=\n\n(?:${CLOSING}))${ANNOUNCES_LIST})`,
  "gi",
);
const MARKER = String.raw`(?:[-*•]|\d{1,2}[.)])`;
const BARE_MARKER = new RegExp(String.raw`^ {0,8}${MARKER} {0,8}$`, "gm");
const LIST_ITEM = new RegExp(String.raw`^ {0,8}${MARKER}(?: |$)`);
/** The item's words slipped to the next line. That looks poor, but nothing is missing. */
const WORDS_BELOW_MARKER = new RegExp(String.raw`^ {0,8}${MARKER} {0,8}\n(?!${MARKER}\s)[\p{L}\d"“$*[]`, "gmu");
const EMPTY_ELEMENT =
  /<li(?: style="[^"]{0,200}")?>\s{0,20}<\/li>|<[ou]l>(?<=:\s{0,20}<\/p>\s{0,20}<[ou]l>)\s{0,20}<\/[ou]l>/gi;

const lineEndingAt = (text: string, end: number): string => text.slice(text.lastIndexOf("\n", end - 1) + 1, end);

/** A heading that is a link, or that a lesser heading follows, needs no text of its own. */
function findEmptySections(email: Reading): Place[] {
  const { body, headings, linkLabels } = email;
  const { blank, levels, parents } = outlineOf(email);
  if (blank.length === 0 || body.kind !== "html" || hasMoreThanText(email)) return [];
  // A title is often followed by a heading of its own level.
  const mayBeParent = (heading: Range): boolean =>
    heading !== headings.at(-1) &&
    (heading === headings[0] || levels.length !== headings.length || parents.has(heading));
  const isAllThereIs = blank.length === headings.length && headings.length > 1 && headings[0]?.start === 0;
  // Some writers sign off in a heading, but not in the last of a row of like sections.
  const lastLevel = /[^\n]\n+(#{1,4}) (?!.*\b(?:thank|see you|happy|until|end|you))[^\n.!?]*$/i.exec(
    email.markdown?.slice(-200).trimEnd() ?? "",
  )?.[1]?.length;
  const isCutShort =
    4 * blank.length <= headings.length + 4 && levels.filter((tag) => tag === `<h${lastLevel}`).length > 3;
  return blank
    .filter((heading) => !mayBeParent(heading) && !covers(linkLabels, heading.end - 1))
    .map((heading) => ({
      ...heading,
      weight: blockIf((isAllThereIs && email.links.length === 0) || (isCutShort && heading === headings.at(-1))),
    }));
}

export const MISSING_PARTS: Flaw[] = [
  {
    id: "empty-subject",
    name: "no text",
    fix: "Write a subject.",
    // A body that is checked on its own has neither a sender nor a subject.
    find: ({ from, surfaces }) =>
      surfaces
        .filter(({ kind, text }) => kind === "subject" && from.length > 0 && text.trim() === "")
        .map((surface) => ({ surface, ...NOWHERE, weight: "block" })),
  },
  {
    id: "empty-body",
    name: "no text that a reader can see",
    fix: "Write the email's body, and check that no style hides it.",
    find: (email) => (email.body.text.trim() === "" ? [{ ...NOWHERE, weight: blockIf(!hasMoreThanText(email)) }] : []),
  },
  {
    id: "empty-introduction",
    name: "an introduction with nothing after it",
    fix: "Add what it introduces, or leave it out when there is nothing.",
    find: (email) =>
      matchesIn(email.body, LAST_COLON).flatMap(({ index }) => {
        const line = lineEndingAt(email.body.text, index + 1).slice(-200);
        if (/\bwrote:$/.test(line)) return [];
        return { start: index + 1 - line.length, end: index + 1, weight: blockIf(!hasMoreThanText(email)) };
      }),
  },
  {
    id: "empty-list-item",
    name: "a list item with nothing in it",
    fix: "Fill the item, or leave it out.",
    find: ({ body, html, markdown }) => {
      const empty = html?.match(EMPTY_ELEMENT)?.length ?? 0;
      const lost = empty - (markdown?.match(WORDS_BELOW_MARKER)?.length ?? 0);
      if (empty > 0) return [{ ...NOWHERE, weight: blockIf(!canSpare(lost, html?.match(/<li\b/gi)?.length ?? 0)) }];
      // On its own a dash or a star divides the text, or fills a table's cell. Beside an item it is one.
      return matchesIn(body, BARE_MARKER)
        .map(spanOf)
        .filter(({ start, end }) => {
          const neighbours = [lineEndingAt(body.text, Math.max(0, start - 1)), body.text.slice(end + 1, end + 14)];
          const mayBeCell = (line: string): boolean => body.kind === "html" && /^[-*•](?:\n|$)/.test(line);
          return start > 0 && neighbours.some((line) => LIST_ITEM.test(line) && !mayBeCell(line));
        })
        .map((span) => ({ ...span, weight: "block" }));
    },
  },
  {
    id: "empty-section",
    name: "a heading with nothing under it",
    fix: "Fill the section, or leave it out.",
    find: findEmptySections,
  },
];
