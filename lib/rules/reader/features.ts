/** Features are hashed to numbers of this many bits. */
export const FEATURE_BITS = 21;

const [START, END, NUMBER, ADDRESS, STEM, SKIP, LENGTH, QUOTED, OPENING, STATUS, ZERO] = [
  1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11,
];
const STEM_LENGTH = 5;
const OPENING_WORDS = 3;
const HTTP_FAILURE = /^(?:4[0-2]|5[02])/;

const mix = (a: number, b: number): number => Math.imul(a ^ (a >>> 15), 0x2c1b3c6d) + Math.imul(b, 0x297a2d39);
const slot = (hash: number): number => Math.imul(hash ^ (hash >>> 16), 0x45d9f3b) >>> (32 - FEATURE_BITS);

const isDigit = (code: number): boolean => code >= 48 && code <= 57;
const isLetter = (code: number): boolean =>
  ((code | 32) >= 97 && (code | 32) <= 122) || (code >= 0xc0 && code < 0x2000);
/** Chinese, Japanese and Korean, whose words are about two characters long. */
const isSyllable = (code: number): boolean => (code >= 0x3040 && code <= 0x9fff) || (code >= 0xac00 && code <= 0xd7af);
const isApostrophe = (code: number): boolean => code === 39 || code === 0x2019;
const isQuote = (code: number): boolean => code === 34 || code === 0x201c || code === 0x201d;

/** All numbers are alike, but for an HTTP failure and the zero of "0 feeds failed". */
function kindOfNumber(text: string, start: number, end: number): number {
  if (end - start === 1 && text[start] === "0") return ZERO;
  return end - start === 3 && HTTP_FAILURE.test(text.slice(start, end)) ? STATUS : NUMBER;
}

/** Emphasis and the second halves of emoji, which differ between two renderings of the same words. */
const isIgnored = (code: number): boolean =>
  code <= 32 || code === 42 || code === 95 || code === 96 || code === 0xfe0f || (code >= 0xdc00 && code <= 0xdfff);

/**
 * Calls `visit` with each feature of a passage: its words, their stems, and pairs one or two apart. Words within
 * quotation marks have features of their own, since quoting an error is not making one. Returns how many words it has.
 * Training calls this same function.
 */
export function forEachFeature(text: string, start: number, end: number, visit: (feature: number) => void): number {
  let [last, beforeLast, tokens, words, isQuoted] = [START, 0, 0, 0, false];
  for (let at = start; at < end;) {
    const first = text.charCodeAt(at);
    let token = first;
    let stem = 0;
    if (isIgnored(first)) {
      at++;
      continue;
    }
    if (first === 104 && (text.startsWith("https://", at) || text.startsWith("http://", at))) {
      while (at < end && text.charCodeAt(at) > 32) at++;
      token = ADDRESS;
    } else if (isLetter(first)) {
      token = 0x811c9dc5;
      for (const from = at; at < end; at++) {
        const code = text.charCodeAt(at);
        if (isLetter(code)) token = Math.imul(token ^ (code | 32), 0x01000193);
        else if (!isApostrophe(code) || at + 1 === end || !isLetter(text.charCodeAt(at + 1))) break;
        if (at - from === STEM_LENGTH - 1) stem = token;
      }
      words++;
    } else if (isDigit(first)) {
      const from = at;
      while (at < end && isDigit(text.charCodeAt(at))) at++;
      token = kindOfNumber(text, from, at);
    } else {
      at++;
      if (isSyllable(first)) words += 0.5;
      else if (isQuote(first)) [token, isQuoted] = [34, !isQuoted && tokens > 0];
      else if (isApostrophe(first)) token = 39;
      else if (first === 0x2013 || first === 0x2014) token = 45;
    }
    if (isQuoted) [token, stem] = [mix(QUOTED, token), 0];
    visit(slot(token));
    visit(slot(mix(last, token)));
    visit(slot(mix(mix(SKIP, beforeLast), token)));
    if (stem !== 0) visit(slot(mix(STEM, stem)));
    if (tokens++ < OPENING_WORDS) visit(slot(mix(OPENING, token)));
    beforeLast = last;
    last = token;
  }
  visit(slot(mix(last, END)));
  visit(slot(mix(mix(last, END), beforeLast)));
  visit(slot(mix(LENGTH, 32 - Math.clz32(words))));
  return words;
}
