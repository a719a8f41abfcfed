import { RE2JS } from "re2js";

export const NUMBER = /\d+(?:[.,:]\d+)*/;
const ANY_NUMBER = String.raw`\d[\d.,:]*`;
const ANY_SPACE = String.raw`\s+`;
const ANY_CASE = "(?i)";

/** A pattern for the same words around any numbers. */
export function anyNumberPattern(phrase: string): string {
  const literal = (text: string): string =>
    text
      .split(/\s+/)
      .map((word) => RE2JS.quote(word))
      .join(ANY_SPACE);
  return ANY_CASE + phrase.normalize("NFKC").split(NUMBER).map(literal).join(ANY_NUMBER);
}

/** A pattern that `anyNumberPattern` could have made is told in words. Any other is shown as it stands. */
export function spellPattern(pattern: string): string {
  const phrase = pattern
    .slice(ANY_CASE.length)
    .replaceAll(ANY_NUMBER, "0")
    .replaceAll(ANY_SPACE, " ")
    .replace(/\\(.)/g, "$1");
  const isOurs = NUMBER.test(phrase) && anyNumberPattern(phrase) === pattern;
  return isOurs ? `“${phrase.replaceAll("0", "#")}” with any number for #` : pattern;
}
