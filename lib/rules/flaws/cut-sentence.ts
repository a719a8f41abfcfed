import type { Reading } from "@/lib/message/draft";
import { covers } from "@/lib/message/surfaces/ranges";
import { endingOdds } from "@/lib/rules/reader/ending-odds";
import { either } from "@/lib/rules/scan/sign";
import { blockIf, FOOTER, linesOf, type Line, type Place } from "./flaw";
import { openLinesOf } from "./open-lines";

/** Words that cannot end a sentence, and a letter that began a word. */
const NEEDS_MORE = either(
  "u",
  /[\p{L}\d,] (?:the|an?|and|or|but|its|their|our|your|whose|than|because|including|such as|within|during|whether|unless)$/u,
  /[.!?] (?:The|An)$|(?:[a-z]{2},|\b(?:the|to|of|and)) [b-df-hj-mp-w]$/,
);
const LEFT_OPEN = either("u", /(?:^|[^*\w])(?:\*\*[\p{L}\d[]|\[\p{L})[^*\]]*$/u, /[^:;] ?[(“「][\p{L}\d$][^)”」"]*$/u);
/** A sentence has words in a row, which a heading, a signature or a list of names has not. */
const RUNNING_WORDS = /(?: \p{Ll}+){3}|[ぁ-ヿ一-鿿]{8}|(?: [가-힣]+){4}/u;
/** A signature, a list of names, or an address. */
const NEEDS_NO_STOP = either(
  "u",
  /[.!?] +(?:[-–—^~] ?)?\p{Lu}\p{L}*(?: \p{Lu}\p{L}*)?$/u,
  /(?:[,|·] (?:and )?(?:\p{Lu}[^,|·.]{0,30}|[^,|·. ]{1,20}(?: [^,|·. ]{1,20})?)){3}$|URL$/u,
);

/** Log odds from which a line is taken for cut off. A model's output limit cuts the last line far more often than any other. */
const CERTAIN_FROM = { last: 3.2, section: 6, paragraph: 8, line: 10 };
const DOUBT = 1;
/** No writer is so regular that the habit alone is proof. */
const MOST_FOR_HABIT = 4.5;
const LOOSE_FROM = 0.3;
const FOR_SYNTAX = 4.5;

/** About one whole sentence in a hundred ends in words that have these odds, and two in five of those that are cut. */
const PLAIN_FROM = 2;
const SHORTEST_CLIPPED = 70;
const FEWEST_CLIPPED = 3;
const CLIPPED_SHARE = 0.15;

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

export function findCutSentences(email: Reading): Place[] {
  const { body, headings } = email;
  const textEnd = endOfText(email);
  const sentences = openLinesOf(email)
    .filter(({ end, isTitle }) => (isTitle ? end === textEnd : end <= textEnd))
    .map((line) => ({ ...line, odds: oddsByWords(line) }))
    .filter(({ odds }) => odds > -Infinity);
  // Where every item is clipped, no habit of finishing shows. Then it is their number that tells.
  const plainlyCut = sentences.filter(({ odds, size }) => odds >= PLAIN_FROM && size >= SHORTEST_CLIPPED);
  const endings = new Set(plainlyCut.map(({ text }) => text.slice(-15))).size;
  const isClipped = endings >= FEWEST_CLIPPED && endings >= CLIPPED_SHARE * sentences.length;

  return sentences.flatMap(({ text, end, odds, chance }) => {
    const gap = body.text.slice(end, end + 2);
    const place =
      end === textEnd ? "last" : covers(headings, end + 2) ? "section" : gap === "\n\n" ? "paragraph" : "line";
    const margin = odds + Math.min(-Math.log(chance), MOST_FOR_HABIT) - CERTAIN_FROM[place];
    // People do end a curt reply on a preposition, so odd last words need a habit of full stops beside them.
    const isCertain = (margin >= 0 && (chance < LOOSE_FROM || odds >= FOR_SYNTAX)) || (isClipped && odds >= PLAIN_FROM);
    return isCertain || margin >= -DOUBT
      ? { start: end - Math.min(SHOWN, text.length), end, weight: blockIf(isCertain) }
      : [];
  });
}
