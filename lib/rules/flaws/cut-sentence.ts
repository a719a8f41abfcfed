import type { Reading } from "@/lib/message/draft";
import { covers } from "@/lib/message/surfaces/ranges";
import { endingOdds } from "@/lib/rules/reader/ending-odds";
import { either } from "@/lib/rules/scan/sign";
import { blockIf, FOOTER, linesOf, type Line, type Place } from "./flaw";
import { openLinesOf, type OpenLine } from "./open-lines";

/** Words that cannot end a sentence, and a letter that began a word. */
const NEEDS_MORE = either(
  "u",
  /[\p{L}\d,)$%] (?:the|an?|and|or|but|its|their|our|your|whose|than|because|including|such as|within|during|whether|unless)$/u,
  /[.!?] (?:The|An)$|(?:[a-z]{2},|\b(?:the|to|of|and)) [b-df-hj-mp-w]$/,
);
const LEFT_OPEN = either("u", /(?:^|[^*\w])(?:\*\*[\p{L}\d[]|\[\p{L})[^*\]]*$/u, /[^:;] ?[(“「][\p{L}\d$][^)”」"]*$/u);
/** A sentence has words in a row, which a heading, a signature or a list of names has not. */
const RUNNING_WORDS = /(?: \p{Ll}+){3}|[ぁ-ヿ一-鿿]{8}|(?: [가-힣]+){4}/u;
const LONG_SENTENCE = /(?: [^\s.!?]+){11} \p{Ll}+$/u;
/** A signature, a list of names, or an address. */
const NEEDS_NO_STOP = either(
  "u",
  /[.!?] +(?:[-–—^~] ?)?\p{Lu}\p{L}*(?: \p{Lu}\p{L}*)?$/u,
  /(?:[,|·] (?:and )?(?:\p{Lu}[^,|·.]{0,30}|[^,|·. ]{1,20}(?: [^,|·. ]{1,20})?)){3}$|URL$/u,
  /, \p{Lu}[^,.]{1,60}, (?:and )?\p{Lu}\S*(?: \p{Lu}\S*){0,3}$/u,
);

/** Log odds from which a line is taken for cut off. A model's output limit cuts the last line far more often than any other. */
const CERTAIN_FROM = { last: 3.2, section: 6, paragraph: 7, line: 10 };
const DOUBT = 1;
/** No writer is so regular that the habit alone is proof. */
const MOST_FOR_HABIT = 4.5;
const LOOSE_FROM = 0.3;
const FOR_SYNTAX = 4.5;

/** About one whole sentence in a hundred ends in words that have these odds, and two in five of those that are cut. */
const PLAIN_FROM = 2;
/** It takes three lines to reach this, since no one of them counts for more than MOST_FOR_ONE. */
const CLIPPED_FROM = 4.5;
const MOST_FOR_ONE = 2.2;

/** What follows the writer's last paragraph may be a footer if it is no longer than this. */
const LONGEST_FOOTER = 300;
const LONGEST_FOOTER_LINE = 200;
const LONGEST_READ = 800;
const SHOWN = 60;

/** Where the writer's own text ends, before what a template adds. */
function endOfText({ body }: Reading): number {
  const lines = linesOf(body);
  const bodyEnd = lines.at(-1)?.end ?? 0;
  const isFooter = ({ text, end }: Line): boolean =>
    bodyEnd - end <= LONGEST_FOOTER && text.length <= LONGEST_FOOTER_LINE && (FOOTER.test(text) || /[|·]/.test(text));
  return lines.findLast((line) => !isFooter(line))?.end ?? bodyEnd;
}

/** The log odds that a line is cut off, by its own words. */
function oddsByWords(line: Line): number {
  const text = line.text.slice(-LONGEST_READ);
  const tail = text.slice(-100);
  if (NEEDS_MORE.test(tail) || (LEFT_OPEN.test(text) && text.split("**").length <= 2))
    return Math.max(endingOdds(text), FOR_SYNTAX);
  return RUNNING_WORDS.test(text) && !NEEDS_NO_STOP.test(tail) ? endingOdds(text) : -Infinity;
}

/** Where every item is clipped, no habit of finishing shows. So each form's lines are asked together if half of them are cut. */
function clippedForms(lines: (OpenLine & { odds: number })[]): Set<string> {
  const evidence = new Map<string, number>();
  const distinct = new Map(lines.map((line) => [line.text.slice(-15), line]));
  for (const { form, odds } of distinct.values())
    evidence.set(form, (evidence.get(form) ?? 0) + Math.min(Math.log((1 + Math.exp(odds)) / 2), MOST_FOR_ONE));
  return new Set([...evidence].flatMap(([form, sum]) => (sum >= CLIPPED_FROM ? form : [])));
}

export function findCutSentences(email: Reading): Place[] {
  const { body, headings } = email;
  const textEnd = endOfText(email);
  const sentences = openLinesOf(email)
    .filter(({ end, isTitle }) => (isTitle ? end === textEnd : end <= textEnd))
    .map((line) => ({ ...line, odds: oddsByWords(line) }))
    .filter(({ odds }) => odds > -Infinity);
  const clipped = clippedForms(sentences);

  return sentences.flatMap(({ text, start, end, odds, chance, form }) => {
    const gap = body.text.slice(end, end + 2);
    const place =
      end === textEnd ? "last" : covers(headings, end + 2) ? "section" : gap === "\n\n" ? "paragraph" : "line";
    // A sign-off is short. A careful writer ends a paragraph's long sentence with a stop, however well it reads without.
    const byWords = body.text[start - 2] === "\n" && LONG_SENTENCE.test(text.slice(-100)) ? Math.max(odds, 0) : odds;
    const margin = byWords + Math.min(-Math.log(chance), MOST_FOR_HABIT) - CERTAIN_FROM[place];
    // People do end a curt reply on a preposition, so odd last words need a habit of full stops beside them.
    const isCertain =
      (margin >= 0 && (chance < LOOSE_FROM || odds >= FOR_SYNTAX)) || (clipped.has(form) && odds >= PLAIN_FROM);
    return isCertain || margin >= -DOUBT
      ? { start: end - Math.min(SHOWN, text.length), end, weight: blockIf(isCertain) }
      : [];
  });
}
