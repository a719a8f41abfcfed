import type { Reading } from "@/lib/message/draft";
import { covers } from "@/lib/message/surfaces/ranges";
import { either } from "@/lib/rules/scan/sign";
import { blockIf, FOOTER, isOwnProse, linesOf, type Line, type Place } from "./flaw";

/** Words that cannot end a sentence, and a letter that began a word. */
const NEEDS_MORE =
  /[\p{L}\d,] (?:the|an?|and|or|but|its|their|our|your|whose|than|because|including|such as|within|during|whether|unless)$/u;
const ENDS_IN_LETTER = /(?:[a-z]{2},|\b(?:the|to|of|and)) [b-df-hj-mp-w]$/;
/** Words that seldom do, and never for a writer who puts in full stops. */
const WANTS_MORE =
  /(?: (?:to|of|on|for|with|from|by|at|into|as|between|against|towards?|that|which|if|when|we|I|he|she|they|my|is|are|was|were|will|would|has)|[a-z],)$/;
const SIGNS_OFF = /\b(?:regards|thanks|you|best|cheers|sincerely|wishes|again|soon|forward to|next \w+|tomorrow),?$/i;
const ENDS_SENTENCE = /[.!?…:。]["'”’)\]」]{0,2}$/;
const ENDS_IN_PLAIN_WORD = /(?: \p{Ll}[\p{Ll}'’-]*|\p{Ll},|[ぁ-ヿ一-鿿가-힣][,、]?)$/u;
/** A name or a figure, but no address. */
const ENDS_IN_NAME = /(?: [$(“"]?[\p{L}\d][\p{L}\d'’-]*,?|[一-鿿][^\s。]{0,12}\w)$/u;
const SECOND_SENTENCE = /[\p{Ll}\d)]{3}[.!?]["”]? \p{Lu}\S* \p{Ll}|。[^。]{4}/u;
const LONG_SENTENCE = /(?:^|[.!?] )\p{Lu}(?:[^.!?]|\.(?=\S)){100,400}(?=[.!?](?: |$))/gu;
const RUNNING_WORDS = /(?: \p{Ll}+){3}|[ぁ-ヿ一-鿿]{8}/u;
const LEFT_OPEN = either("u", /(?:^|[^*\w])(?:\*\*[\p{L}\d[]|\[\p{L})[^*\]]*$/u, /[^:;] ?[(“「][\p{L}\d$][^)”」"]*$/u);
const GOES_ON = /^\s*(?:[a-z"“([<]|[-*•] |\d+[.)] )/;
/** Credits and calls to action end in a name, and need no full stop. */
const CREDITS = either(
  "i",
  /\b(?:you|your|us|me|by|via|URL)\b|^\W*(?:sources?|fuentes?|authors?|tags|from)\b/,
  /(?:,[^,]{1,25}){3}$|(?:\. [\w ]{1,20}: |["”] ?(?:--|—)).{1,80}$/,
);

/** A list of names that its "and" has brought to an end. */
const CLOSED_LIST = /(?:, \p{Lu}[^,.]{0,30}){2},? and [^,.]{3,25}$/u;

const SHORTEST_PROSE = 60;
const LONG_PROSE = 200;
const FEWEST_FINISHED = 3;
/** What follows the writer's last paragraph may be a footer if it is no longer than this. */
const LONGEST_FOOTER = 300;
const SHOWN = 60;
const LONGEST_READ = 800;

/** A Chinese, Japanese or Korean character says about as much as three letters. */
const sizeOf = (text: string): number => text.length * (/[ぁ-힣]/.test(text.slice(-20)) ? 3 : 1);

const isFinished = ({ text, end }: Line, { linkLabels }: Reading): boolean =>
  ENDS_SENTENCE.test(text.slice(-3)) || covers(linkLabels, end - 1);

/** Whether a writer puts a full stop after such lines. */
function hasHabit(lines: Line[], email: Reading): boolean {
  const finished = lines.filter((line) => isFinished(line, email));
  const unfinished = lines.filter(({ text }) => ENDS_IN_PLAIN_WORD.test(text.slice(-30))).length;
  return finished.length >= FEWEST_FINISHED && unfinished <= finished.length / 10;
}

/** A few long paragraphs show the same habit, by the sentences within them. */
function writesAtLength({ text }: Line, others: Line[], email: Reading): boolean {
  const sentences = [text, ...others.map((other) => other.text)].flatMap((each) => each.match(LONG_SENTENCE) ?? []);
  const isTidy = others.every((other) => other.text.length < LONG_PROSE || isFinished(other, email));
  return isTidy && sentences.length >= 2;
}

/** The Markdown ends in a list item, after two that were whole sentences. */
const breaksList = ({ markdown }: Reading): boolean =>
  /(?:[.。]\s+(?:[-*]|\d+\.) [^\n]+){2}$/.test(markdown?.slice(-1500).trimEnd() ?? "");

/** The Markdown goes on to the bar that closes a table's cell, so the writer ended the text there. */
const endsClosedCell = ({ markdown }: Reading, tail: string): boolean => markdown?.includes(`${tail} |`) ?? false;

/** People leave out a last full stop, so that alone counts only from a writer who has put one after every like line. */
function weighEnding(line: Line, others: Line[], isLast: boolean, email: Reading): Place["weight"] | undefined {
  const { text } = line;
  const [tail, size] = [text.slice(-30), sizeOf(text)];
  const isFarIn = SECOND_SENTENCE.test(text);
  const isOpen = LEFT_OPEN.test(text) && !tail.endsWith(")") && text.split("**").length <= 2;
  if (isLast && (isOpen || (isFarIn && size >= SHORTEST_PROSE - 10 && WANTS_MORE.test(tail)))) return "block";

  const isName = isLast && ENDS_IN_NAME.test(tail) && RUNNING_WORDS.test(text) && !CREDITS.test(text.slice(-100));
  if (!isName && !ENDS_IN_PLAIN_WORD.test(tail)) return undefined;
  if (isLast && size >= SHORTEST_PROSE / 3 && breaksList(email) && RUNNING_WORDS.test(text)) return "block";
  if (size < SHORTEST_PROSE || !(isLast || isFarIn) || !RUNNING_WORDS.test(text)) return undefined;

  const alike = others.filter((other) =>
    isFarIn ? SECOND_SENTENCE.test(other.text) : sizeOf(other.text) >= Math.min(size, LONG_PROSE),
  );
  // The items of a list often have no full stop, or the last one alone has none.
  const above = others.find(({ end }) => end === line.start - 1);
  const hasFooter = line.end < email.body.text.trimEnd().length;
  const isLooseItem = above && (!isFinished(above, email) || (hasFooter && !isFarIn));
  const endsEssay = isLast && isFarIn && size >= LONG_PROSE && writesAtLength(line, others, email);
  const isCertain = !isLooseItem && (endsEssay || hasHabit(alike, email) || hasHabit(others, email));
  return isCertain || (isLast && others.some((other) => isFinished(other, email))) ? blockIf(isCertain) : undefined;
}

export function findCutSentences(email: Reading): Place[] {
  const { body, headings, linkLabels } = email;
  const lines = linesOf(body).map((line) => ({ ...line, text: line.text.slice(-LONGEST_READ) }));
  const bodyEnd = lines.at(-1)?.end ?? 0;
  const isFooter = ({ text, end }: Line): boolean =>
    bodyEnd - end <= LONGEST_FOOTER && text.length <= LONG_PROSE && (FOOTER.test(text) || /[|·]/.test(text));
  const last = lines.findLast((line) => !isFooter(line));
  const endsParagraph = ({ end }: Line): boolean => !/^[^\S\n]*\n[^\S\n]*\S/.test(body.text.slice(end, end + 80));
  const isTitle = ({ end }: Line): boolean => body.kind === "html" && covers(headings, end - 1);
  // A line within a paragraph of plain text may only be wrapped.
  const prose = lines.filter(
    (line) => sizeOf(line.text) >= SHORTEST_PROSE && !isTitle(line) && (body.kind === "html" || endsParagraph(line)),
  );
  let isPunctuated: boolean | undefined;

  return lines.flatMap((line) => {
    const { text, end } = line;
    const tail = text.slice(-20);
    if (ENDS_SENTENCE.test(tail) || !endsParagraph(line) || !isOwnProse(body, end - 1) || covers(linkLabels, end - 1))
      return [];
    const span = { start: end - Math.min(SHOWN, text.length), end };
    const isLast = line === last || end === bodyEnd;
    const isNearEnd = bodyEnd - end <= LONGEST_FOOTER;
    const isLong = text.length > LONG_PROSE;
    if (GOES_ON.test(body.text.slice(end, end + 8)) || (isTitle(line) && !isLast)) return [];
    if (NEEDS_MORE.test(tail) || (isLong && ENDS_IN_LETTER.test(tail))) {
      if (isLast) return { ...span, weight: "block" };
      if (text.length < SHORTEST_PROSE) return [];
      isPunctuated ??= hasHabit(prose.toSpliced(prose.indexOf(line), 1), email);
      const endsSection = text.length > LONG_PROSE / 2 && covers(headings, end + 2);
      return { ...span, weight: blockIf(endsSection || ((isNearEnd || isLong) && isPunctuated)) };
    }
    if (!(isLast || isNearEnd) || isFooter(line) || isTitle(line) || SIGNS_OFF.test(tail)) return [];
    if (CLOSED_LIST.test(text.slice(-100)) || endsClosedCell(email, tail)) return [];
    const others = prose.filter((other) => other !== line && !isFooter(other));
    const weight = weighEnding(line, others, isLast, email);
    return weight ? { ...span, weight } : [];
  });
}
