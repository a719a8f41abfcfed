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

/** It opens a line only because the prose before it was wrapped there. */
function isWrapped({ paragraph, start }: Match): boolean {
  return /[^\n]{40} [a-z]+\n$/.test(paragraph.slice(Math.max(0, start - 70), start));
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

const CHANGE =
  "fix|add|remove|rename|deprecate|improve|handle|support|allow|avoid|prevent|implement|introduce|document|revert|replace|correct|don't|do not|make|use|emit|throw|raise|return|report|map|set|stabili[sz]e|refactor|clarify|ignore|only|update";

/** "Use" and "Add" also open a sentence to the reader, so with a capital only a changelog's own verbs count. */
const CHANGELOG_START = either(
  "",
  /^[\s>*•-]*(?:\[?'?[0-9a-f]{7,40}'?\]?\s|#\d{3,7} |\[disposition: )/,
  String.raw`^[\s>*•-]*(?:\(?[a-z][\w/,. -]{0,30}\)?:\s){0,2}(?:${CHANGE})\b(?!:$)`,
  /^[\s>*•-]*(?:[\w/.-]{1,30}:\s)?(?:Fix(?:e[sd])?|Add(?:s|ed)|Remove[sd]|Rename[sd]?|Deprecate[sd]?|Improved|Handle[sd]?|Implement(?:ed)?|Revert(?:ed)?|Corrected|Resolved|Changed|Stabili[sz]ed?|Refactor(?:ed)?)\b/,
);

/** A pull request's number, or an author's name after an entry such as "fs: …". */
const CHANGELOG_END = /(?:\(|\s)#\d{3,7}\)?(?:\s*[[(]?http\S*)?\s*$/;
const SIGNED_ENTRY = /^[\s>*•-]*[a-z][\w/, -]{0,30}: .*\(\p{Lu}\S+(?: \S+){0,3}\)\s*$/u;

export function isInChangelog(match: Match): boolean {
  const before = lineBefore(match);
  const rest = match.value + lineAfter(match);
  const isNumbered =
    CHANGELOG_END.test(rest) && !/\b(?:order|invoice|ticket|booking|issue|case|edition|no\.?) #\d+\W*$/i.test(rest);
  return (
    CHANGELOG_START.test(before) ||
    (before === "" && /^\[[0-9a-f]{7,40}\]/.test(rest)) ||
    isNumbered ||
    SIGNED_ENTRY.test(before + rest)
  );
}

const EXPLAINS = either(
  "i",
  /\b(?:fix(?:e[sd]|ing)?|bugs?|patch(?:e[sd])?|regression|workaround|changelog|release notes|deprecat\w+|renam\w+|introduc\w+|document(?:s|ed|ation))\b/,
  /\b(?:no longer|used to|instead of|rather than|previously|such as|for example|for instance|e\.g\b|known as|so-called|called|stands for|short for)/,
  /\b(?:means?|meaning|meant|explain\w*|indicates?|signals?|refers?|describ\w+|learn\w*|teach\w*|tutorial|guide|debug\w*|troubleshoot\w*|post-?mortem)\b/,
  /\b(?:if|when|whenever|why|how|what|unless) (?:you|your|a|an|the|it|we|they|to|does|do|is|users?|someone|this|that)\b/,
  /\b(?:now|will|would|may|might|can|could|should|never|usually|often|sometimes|always) (?:\w+ ){0,2}(?:return|throw|raise|emit|report|show|print|get|see|fail|respond|retr[yi]|produce|cause|appear|handle|use|receive|give|display|happen|occur)/,
  /\bnow (?!is\b|has\b|was\b|says\b|costs\b|stands\b|totals\b)[a-z]{3,}s\b|\b(?:message|output) like\b|\bfollowing (?:error|message|output)/,
  /\b(?:returns|throws?|thrown|throwing|raises|emits|prints|produces|causes|handles|handling|catch(?:es|ing)?|retries on|treats?|avoid\w*|prevent\w*)\b/,
  /\b(?:dreaded|infamous|famous\w*|familiar|classic|cryptic|notorious|common(?:ly|est)?|ever (?:seen|had|got\w*|received)|(?:users|customers|readers|visitors|people|some of you) (?:\w+ ){0,2}(?:saw|seen?|got|reported|received))\b/,
  /\b(?:bedeutet|behoben|signifie|corrigé|significa|corregido|corrigido|corretto|betekent)|означает|исправлен|意味|修正|修复|表示/,
);

/** The text talks about the match, as a changelog or an explanation does, and does not merely show it. */
export function isDiscussed(match: Match): boolean {
  if (isQuotedInProse(match) || isInChangelog(match)) return true;
  // What follows a label is shown, whatever the label says, unless it is a sentence that explains.
  const [label, clause = label ?? ""] = sentenceBefore(match).split(/: (?!.*: )/s);
  const isLabelled = clause !== label && !/[a-z]{2} /.test(clause.replace(/\(.*\)/s, ""));
  const comment = sentenceAfter(match).split(/[(:{]/, 1)[0] ?? "";
  return !standsAlone(match) && EXPLAINS.test(isLabelled ? comment : `${clause} … ${comment}`);
}

export const unlessDiscussed = (match: Match): Weight => (isDiscussed(match) ? "pass" : "block");
export const unlessQuoted = (match: Match): Weight => (isQuotedInProse(match) ? "pass" : "block");

export const unlessInChangelog = (match: Match): Weight => (isInChangelog(match) ? "pass" : "block");
