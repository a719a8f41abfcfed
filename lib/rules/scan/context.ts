import type { Match } from "./sign";

/** How far from a match its context is read. */
const REACH = 200;

export const textBefore = ({ paragraph, start }: Match): string => paragraph.slice(Math.max(0, start - REACH), start);
export const textAfter = ({ paragraph, end }: Match): string => paragraph.slice(end, end + REACH);

export function lineBefore(match: Match): string {
  const text = textBefore(match);
  return text.slice(text.lastIndexOf("\n") + 1);
}

export function lineAfter(match: Match): string {
  return textAfter(match).split("\n", 1)[0] ?? "";
}

/** A sentence ends at its stop, or at a line break that is not the wrapping of prose. */
const SENTENCE_END = /[.!?]["”’)]?\s+(?![a-z])|[。！？]|\n(?!\s{0,8}[a-z(])(?<![a-z,]\n)|\n(?=\s{0,8}[-*•] )/;

export function sentenceBefore(match: Match): string {
  return textBefore(match).split(SENTENCE_END).at(-1) ?? "";
}

export function sentenceAfter(match: Match): string {
  return textAfter(match).split(SENTENCE_END, 1)[0] ?? "";
}

/** The sentence around a match, without the match. */
export function restOfSentence(match: Match): string {
  return `${sentenceBefore(match)} … ${sentenceAfter(match)}`;
}

export function isInUrl(match: Match): boolean {
  const { paragraph, start } = match;
  let from = start;
  while (from > 0 && start - from < 2 * REACH && paragraph.charCodeAt(from - 1) > 0x20) from--;
  return /(?:https?:\/\/|www\.)[^"<>)\]]*$/.test(paragraph.slice(from, start));
}

/** It opens a line only because the prose before it was wrapped there. */
export function isWrapped({ paragraph, start }: Match): boolean {
  return paragraph[start - 1] === "\n" && /[^\n]{40} [a-z]+\n$/.test(paragraph.slice(Math.max(0, start - 70), start));
}

export function isHeadline({ surface }: Match): boolean {
  return surface === "subject" || surface === "senderName" || surface === "hidden";
}

/** Nothing but a bullet, a label, a bracket or an apology comes before it in its sentence. */
export function opensClause(match: Match): boolean {
  return /(?:^[\s>*•\u274c\u26a0-]*|(?:[:([【|—–*]| -)\s*|\b(?:oops|sorry|whoops)[,!]? )$/i.test(sentenceBefore(match));
}

export function isWholeLine(match: Match): boolean {
  if (isWrapped(match)) return false;
  return /^[\s>*•#-]*$/.test(lineBefore(match)) && /^[\s.!*]*$/.test(lineAfter(match));
}

/** It is all that follows a label, or all of a line: it stands where content should be. */
export function standsAlone(match: Match): boolean {
  if (isWrapped(match)) return false;
  return (
    /(?:^[\s>*•-]*|[:=：|—–→]\s*["'[(]?|\s-\s)$/.test(lineBefore(match)) &&
    /^["'\])]?\s*(?:$|[.,;!|(。—–→↗]|-\s)/.test(lineAfter(match))
  );
}

/** It is part of a formula in TeX, whose braces, brackets and dollar signs are notation. */
export function isInFormula(match: Match): boolean {
  const [before, after] = [lineBefore(match), lineAfter(match)];
  const opensWithin = /^\$[A-Za-z](?![A-Za-z])/.test(match.value) && /^[\^_]/.test(after);
  const isBetween = /(?:^|[\s(])\$\$? ?[^\s\d$][^$]*$/.test(before) && /^[^$]*\$(?!\d)/.test(after);
  const isArgument = /\\[A-Za-z]{2,20}$/.test(before) && /^\{(?!\{ |\{\w+[._])/.test(match.value);
  return opensWithin || isArgument || (isBetween && /\\[A-Za-z]{2}|[\^_]\{/.test(before + after));
}
