import { oncePerObject } from "@/lib/base/once-per-object";
import type { Reading } from "@/lib/message/draft";
import { covers } from "@/lib/message/surfaces/ranges";
import { isOwnProse, linesOf, sizeOf, type Line } from "./flaw";

/** A line of the writer's own that ends in a word or a comma, and not for being wrapped. It may have been cut off. */
export interface OpenLine extends Line {
  isTitle: boolean;
  size: number;
  /** How likely this writer is to leave such a line open, by the email's other lines like it. */
  chance: number;
  /** The same for lines that play one part, such as the summary under each headline. */
  form: string;
}

const ENDS_OPEN = /(?:(?:^|\s)[(“"$[*]{0,3}[\p{L}\d][\p{L}\d'’-]*|(?!・)[ぁ-힣][\w ]*)[,、]?$/u;
const SECOND_SENTENCE = /[\p{Ll}\d)]{3}[.!?]["”]? \p{Lu}|。.|다\. ./u;
/** A label, a number or a symbol. */
const OPENING = /^(?:[\p{L} ]{2,24}[:：]|\d+[.)] |[^\p{L}\d"“'])/u;
const CARRIES_ON = /^\s*(?:[a-z"“([<]|[-*•] |(?:\d+|[A-Z])[.)] )/;
const NEXT_LINE = /^[^\S\n]*\n[^\S\n]*\S/;
const WIDEST_WRAP = 120;
const LONGEST_READ = 1000;

/** How often writers leave a line open: one of several sentences, and any other. */
const USUAL = { prose: 0.1, other: 0.5 };
const SHORTEST_SENTENCE = 25;
const LONG = 100;

/** The sentence is carried on by what follows, or the line is short enough to have been wrapped. */
function goesOn(text: string, { end }: Line): boolean {
  const after = text.slice(end, end + 80);
  const mayBeWrapped = end < WIDEST_WRAP || text.slice(end - WIDEST_WRAP, end).includes("\n");
  return CARRIES_ON.test(after) || (mayBeWrapped && NEXT_LINE.test(after));
}

function formOf({ text, start, end }: Line, { body, headings, linkLabels }: Reading): string {
  const isInList = /\S\n$/.test(body.text.slice(start - 2, start)) || NEXT_LINE.test(body.text.slice(end, end + 9));
  const opening = covers(linkLabels, start) ? "link" : (OPENING.exec(text)?.[0].replace(/\d+/, "0") ?? "");
  return `${covers(headings, start - 3)} ${isInList} ${opening}`;
}

/** The classes that a line is in, each narrower than the last. */
function classesOf(line: Line, size: number, email: Reading): string[] {
  const form = formOf(line, email);
  if (size < SHORTEST_SENTENCE) return [form];
  const isProse = SECOND_SENTENCE.test(line.text.slice(0, LONGEST_READ));
  return ["sentence", ...(isProse ? ["prose"] : size >= LONG ? ["long"] : []), `sentence ${form}`];
}

export const openLinesOf = oncePerObject((email: Reading): OpenLine[] => {
  const { body, headings, linkLabels } = email;
  const tallies = new Map<string, { all: number; open: number }>();
  const open = linesOf(body).flatMap((line) => {
    const { text, end } = line;
    const isTitle = body.kind === "html" && covers(headings, end - 1);
    const isOpen = ENDS_OPEN.test(text.slice(-40)) && !covers(linkLabels, end - 1) && !covers(body.code, end - 1);
    const size = sizeOf(text);
    const classes = isTitle ? ["title"] : classesOf(line, size, email);
    for (const key of classes) {
      const tally = tallies.get(key) ?? { all: 0, open: 0 };
      tallies.set(key, { all: tally.all + 1, open: tally.open + Number(isOpen) });
    }
    return isOpen && isOwnProse(body, end - 1) && !goesOn(body.text, line) ? { ...line, size, isTitle, classes } : [];
  });
  // The share in the wider class counts as one line of the narrower, in place of the line itself.
  const narrow = (wider: number, key: string): number => {
    const { all = 1, open = 1 } = tallies.get(key) ?? {};
    return (open - 1 + (key === "prose" ? Math.min(wider, USUAL.prose) : wider)) / all;
  };
  return open.map(({ classes, ...line }) => ({
    ...line,
    form: classes.at(-1) ?? "",
    chance: classes.reduce(narrow, USUAL.other),
  }));
});
