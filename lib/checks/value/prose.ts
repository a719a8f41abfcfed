import type { Draft, Range } from "@/lib/artifact/draft";
import { countWords } from "./words";

const BOILERPLATE =
  /unsubscribe|opt[ -]out|all rights reserved|©|you(?:'re|’re| are)? receiv(?:ed|ing) this|this (?:e-?mail|message) was sent to|view (?:this (?:e-?mail )?|it )?(?:in (?:your |a )?browser|online)|(?:manage|update) (?:your )?(?:e-?mail )?(?:preferences|subscription)|intended (?:only |solely )?(?:for the )?(?:named )?recipient|abmelden|abbestellen|désabonner|désinscrire|darse de baja|配信停止|退订|取消订阅/i;

/** Past this length a line is prose that happens to use one of those words. */
const LONGEST_BOILERPLATE = 400;

/** A line with fewer words of its own than this, beside a link, is an entry in a list of links. */
const FEWEST_WORDS_BESIDE_LINK = 4;

const SENTENCE_BREAK = /(?<=[.!?])\s+|(?<=[。！？])/;
const WRITTEN_URL = /(?:https?:\/\/|www\.)\S+/g;

/** Cuts ranges out of lines that are asked for in order. */
function cutter(text: string, ranges: readonly Range[]): (line: Range) => string {
  let next = 0;
  return ({ start, end }) => {
    while ((ranges[next]?.end ?? Infinity) <= start) next++;
    let [kept, from] = ["", start];
    for (let at = next, range = ranges[at]; range && range.start < end; range = ranges[++at]) {
      kept += `${text.slice(from, Math.max(from, range.start))} `;
      from = Math.max(from, range.end);
    }
    return kept + text.slice(from, Math.max(from, end));
  };
}

/** A sentence that only says a few words over and over counts for those few. */
function wordsWithoutPadding(sentence: string): number {
  const words = countWords(sentence);
  if (words < 12) return words;
  const parts = sentence.split(" ");
  const variety = parts.length * 2 > words ? new Set(parts).size : new Set(sentence).size;
  return variety * 4 < Math.min(words, 400) ? variety : words;
}

/** Words of prose in the body. Boilerplate, lists of links, addresses, code and repeated sentences do not count. */
export function countProse({ body, linkLabels }: Draft): number {
  const { text } = body;
  const [withoutCode, withoutLinks] = [cutter(text, body.code), cutter(text, linkLabels)];
  const said = new Set<string>();
  let words = 0;
  for (const { 0: whole, index: start } of text.matchAll(/[^\n]+/g)) {
    const range = { start, end: start + whole.length };
    if (whole.length <= LONGEST_BOILERPLATE && BOILERPLATE.test(whole)) continue;
    const ownWords = withoutLinks(range).replace(WRITTEN_URL, "");
    if (ownWords !== whole && countWords(ownWords) < FEWEST_WORDS_BESIDE_LINK) continue;
    for (const sentence of withoutCode(range).replace(WRITTEN_URL, "").toLowerCase().split(SENTENCE_BREAK)) {
      const key = sentence.replace(/\d+/g, "").trim();
      if (!said.has(key)) words += wordsWithoutPadding(key);
      said.add(key);
    }
  }
  return words;
}
