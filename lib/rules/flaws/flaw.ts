import { oncePerObject } from "@/lib/base/once-per-object";
import { allMatches } from "@/lib/base/text";
import type { Range, Reading, Surface } from "@/lib/message/draft";
import { covers } from "@/lib/message/surfaces/ranges";
import { either } from "@/lib/rules/scan/sign";
import type { Category } from "@/lib/verdict/finding";

/** Where a flaw is: in the body unless stated. The span is empty where there is nothing to point at. */
export interface Place extends Range {
  surface?: Surface;
  weight: "block" | "warn";
  isSecret?: boolean;
}

/** One way in which an email is plainly broken, which takes more than a paragraph to see. */
export interface Flaw<Read extends Reading = Reading> {
  id: string;
  /** What was found, as in "The body has text that is cut off". */
  name: string;
  fix: string;
  /** A broken value unless stated. */
  category?: Category;
  find: (email: Read) => Place[];
}

export const NOWHERE: Range = { start: 0, end: 0 };

export const blockIf = (isCertain: boolean): Place["weight"] => (isCertain ? "block" : "warn");

/** A newsletter with twenty links or items for each dead one still serves its readers. */
export const canSpare = (dead: number, all: number): boolean => dead * 20 <= all;

export const spanOf = ({ index, 0: text }: RegExpExecArray): Range => ({ start: index, end: index + text.length });

/** The writer answers for neither code nor a quotation. */
export const isOwnProse = ({ code, quoted }: Surface, offset: number): boolean =>
  !covers(code, offset) && !covers(quoted, offset);

/** The matches of a global pattern in the writer's own prose. */
export function matchesIn(surface: Surface, pattern: RegExp): RegExpExecArray[] {
  return allMatches(surface.text, pattern).filter(({ index }) => isOwnProse(surface, index));
}

export interface Line extends Range {
  text: string;
}

/** The lines that are not blank. One that opens in lower case goes on from a line that may have been wrapped. */
export const linesOf = oncePerObject(({ text }: Surface): readonly Line[] => {
  let next = 0;
  return text.split(/\n(?![a-z](?<=(?:^|\n).{1,100}\n.))/).flatMap((raw) => {
    const start = next;
    next += raw.length + 1;
    const line = raw.trimEnd().replaceAll("\n", " ");
    return line === "" ? [] : { text: line, start, end: start + line.length };
  });
});

/** A Chinese, Japanese or Korean character says about as much as three letters. */
export const sizeOf = (text: string): number => text.length * (/[ぁ-힣]/.test(text.slice(-20)) ? 3 : 1);

/** The lines of the writer's own prose that are at least so long. */
export const longLinesIn = (surface: Surface, shortest: number): Line[] =>
  linesOf(surface).filter(({ text, start }) => text.length >= shortest && isOwnProse(surface, start));

const NAMES_DIGEST = either(
  "i",
  /\b(?:digest|briefing|(?<!\ba )brief|newsletter|round-?up|(?:morning|evening|daily|weekly) (?:edition|news))\b/,
  /\b(?:news|papers|summaries|trending|radar|headlines|daily|weekly)\b.*\b20\d\d\b/,
  /\b(?:veille|revue de presse|boletín|boletim|rassegna|nieuwsbrief|przegląd|bülten)|дайджест|сводка/,
  /[日周週早晚简簡][报報]|^今日.*20\d\d|速递|ダイジェスト|ニュース|브리핑|뉴스/,
);

/** It opens with the title of a digest, perhaps under a motto. */
export const namesDigest = ({ text }: Surface): boolean =>
  NAMES_DIGEST.test(/^(?:.{0,60}[^\s,.!]\n+)?.{0,100}(?=\n|$)/.exec(text)?.[0] ?? "");

/** What a template says under every edition. */
export const FOOTER =
  /\b(?:unsubscribe|reserved|(?:auto-?)?generated|generado|powered|(?:curated|compiled|created|sent) (?:by|from|with)|receiv\w+ this|last updated)\b|©|自动生成|自動生成|生成于|生成时间|数据来源/i;

/** A picture or a file can be the content that the text lacks. */
export function hasMoreThanText({ html, attachments }: Reading): boolean {
  return attachments.length > 0 || /<(?:img|svg|video)\b/i.test(html ?? "");
}
