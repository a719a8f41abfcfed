import { either, type Match, type Weight } from "./sign";

/** How far from a match its context is read. */
const REACH = 200;

const textBefore = ({ paragraph, start }: Match): string => paragraph.slice(Math.max(0, start - REACH), start);
const textAfter = ({ paragraph, end }: Match): string => paragraph.slice(end, end + REACH);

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

export function isWholeLine(match: Match): boolean {
  return /^[\s>*•#-]*$/.test(lineBefore(match)) && /^[\s.!*]*$/.test(lineAfter(match));
}

/** It is all that follows a label, or all of a line: it stands where content should be. */
export function standsAlone(match: Match): boolean {
  return (
    /(?:^[\s>*•-]*|[:=：|—–→]\s*["'[(]?|\s-\s)$/.test(lineBefore(match)) &&
    /^["'\])]?\s*(?:$|[.,;!|(。—–]|-\s)/.test(lineAfter(match))
  );
}

const OPEN_QUOTE = /(?:(?:^|[\s(—])(?:"[^"]*|`[^`]*|['‘](?:[^'’]|['’](?=[a-z]))*)|“[^”]*|„[^“”]*|«[^»]*|「[^」]*)$/;

/** It is inside quotation marks within a sentence of the writer's own, so it is mentioned and not used. */
export function isQuotedInProse(match: Match): boolean {
  const before = textBefore(match);
  const quoted = OPEN_QUOTE.exec(before);
  if (!quoted) return false;
  const lead = before.slice(0, quoted.index);
  if (/(?:["'}\]]\s*[:,]|[{[=])\s*$/.test(lead)) return false;
  const tail = /["”’»」`'](?![a-z])([^\n]*)/.exec(match.value.slice(-1) + textAfter(match))?.[1] ?? "";
  const ownWords = `${lead.slice(lead.lastIndexOf("\n") + 1)} ${tail}`.match(/[A-Za-zÀ-ӿ]{2,}|[぀-힣]{2}/g)?.length ?? 0;
  return ownWords >= (/:\s*$/.test(lead) ? 5 : 3);
}

const CHANGELOG_START =
  /^[\s>*•-]*(?:\[?[0-9a-f]{7,40}\]?\s|(?:\(?[\w/,.-]{1,30}\)?:\s){0,2}(?:fix(?:e[sd])?|add(?:s|ed)?|remove[sd]?|rename[sd]?|deprecate[sd]?|improve[sd]?|handle[sd]?|support|allow|avoid|prevent|implement|introduce[sd]?|document|revert|replace[sd]?|correct(?:ed)?|resolve[sd]|changed|don't|do not|make|use|emit|throw|return|stabili[sz]e|refactor|clarify)\b(?!:$))/i;

export function isInChangelog(match: Match): boolean {
  return (
    CHANGELOG_START.test(lineBefore(match)) || /(?:\(|\s)#\d{3,7}\)?(?:\s*[[(]?http\S*)?\s*$/.test(lineAfter(match))
  );
}

const EXPLAINS = either(
  "i",
  /\b(?:fix(?:e[sd]|ing)?|bugs?|patch(?:e[sd])?|regression|workaround|changelog|release notes|deprecat\w+|renam\w+|introduc\w+|document(?:s|ed|ation))\b/,
  /\b(?:no longer|used to|instead of|rather than|previously|such as|for example|for instance|e\.g\b|known as|so-called|called|stands for|short for)/,
  /\b(?:means?|meaning|meant|explain\w*|indicates?|signals?|refers?|describ\w+|learn\w*|teach\w*|tutorial|guide|debug\w*|troubleshoot\w*|post-?mortem)\b/,
  /\b(?:if|when|whenever|why|how|what|unless) (?:you|your|a|an|the|it|we|they|to|does|do|is|users?|someone|this|that)\b/,
  /\b(?:now|will|would|may|might|can|could|should|never|usually|often|sometimes|always) (?:\w+ ){0,2}(?:return|throw|raise|emit|report|show|print|get|see|fail|respond|retr[yi]|produce|cause|appear|handle|use|receive|give|display|happen|occur)/,
  /\b(?:returns|throws?|thrown|throwing|raises|emits|prints|produces|causes|handles|handling|catch(?:es|ing)?|retries on|treats?|avoid\w*|prevent\w*)\b/,
  /\b(?:dreaded|infamous|famous\w*|familiar|classic|cryptic|notorious|common(?:ly|est)?|ever (?:seen|had|got\w*|received)|(?:users|customers|readers|visitors|people|some of you) (?:\w+ ){0,2}(?:saw|seen?|got|reported|received))\b/,
  /\b(?:bedeutet|behoben|signifie|corrigé|significa|corregido|corrigido|corretto|betekent)|означает|исправлен|意味|修正|修复|表示/,
);

/** The text talks about the match, as a changelog or an explanation does, and does not merely show it. */
export function isDiscussed(match: Match): boolean {
  if (isQuotedInProse(match) || isInChangelog(match)) return true;
  return !standsAlone(match) && EXPLAINS.test(restOfSentence(match));
}

export const unlessDiscussed = (match: Match): Weight => (isDiscussed(match) ? "pass" : "block");
export const unlessQuoted = (match: Match): Weight => (isQuotedInProse(match) ? "pass" : "block");

/** For wording that a person might also use in the middle of a sentence. */
export function ifAlone(match: Match): Weight {
  return standsAlone(match) && !isDiscussed(match) ? "block" : "pass";
}
