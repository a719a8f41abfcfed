import type { Range } from "@/lib/artifact/draft";

const WRITTEN_URL = /\b(?:(?:https?|ftp|file):\/\/|www\.(?=[\w-]{1,63}\.\w))[^\s<>"`\u201c\u201d\u3001\u3002]+/gi;
const CLOSING_PUNCTUATION = ".,;:!?'*_)]\u2019";
const ENDS_INSIDE_URL = /(?::\/\/|\bwww\.|\bmailto:)[^\s<>"]*$/i;
const LONGEST_URL_PREFIX = 300;

/** Addresses that are written out in a text, which mail clients turn into links. */
export function findWrittenUrls(text: string): Range[] {
  if (!text.includes("://") && !text.includes("www.")) return [];
  return Array.from(text.matchAll(WRITTEN_URL), ({ index, 0: url }) => ({ start: index, end: index + lengthOf(url) }));
}

/** Leaves out the punctuation of the sentence around an address, but not a bracket that the address opened. */
function lengthOf(url: string): number {
  let end = url.length;
  while (end > 0 && CLOSING_PUNCTUATION.includes(url.charAt(end - 1))) end--;
  const opened = url.lastIndexOf("(", end);
  return opened !== -1 && url.indexOf(")", opened) === end ? end + 1 : end;
}

export function isInsideUrl(text: string, offset: number): boolean {
  return ENDS_INSIDE_URL.test(text.slice(Math.max(0, offset - LONGEST_URL_PREFIX), offset));
}
