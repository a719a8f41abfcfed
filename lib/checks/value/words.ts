const NON_ASCII_LETTER = /[\p{L}\p{M}]/u;

/** Thai, Lao, Myanmar, Khmer, kana and Han put no spaces between words. */
function isUnspaced(code: number): boolean {
  if (code < 0xe00) return false;
  return (
    code < 0xf00 ||
    (code >= 0x1000 && code < 0x10a0) ||
    (code >= 0x1780 && code < 0x1800) ||
    (code >= 0x3040 && code < 0xa000)
  );
}

const lowerCase = new Map<number, number>();

/** The code of a letter in lower case, or 0 for anything that is no letter. */
function foldedLetter(code: number): number {
  if (code < 0x80) return (code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a ? code | 0x20 : 0;
  let folded = lowerCase.get(code);
  if (folded === undefined) {
    const character = String.fromCharCode(code);
    folded = NON_ASCII_LETTER.test(character) ? character.toLowerCase().charCodeAt(0) : 0;
    lowerCase.set(code, folded);
  }
  return folded;
}

/** A hash of each word, in order. Numbers are left out, and each character of an unspaced script counts as a word. */
export function wordHashes(text: string): number[] {
  const hashes: number[] = [];
  let hash = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    const letter = foldedLetter(code);
    if (letter !== 0) hash = (Math.imul(hash, 0x01000193) + letter) & 0x3fffffff;
    if (hash !== 0 && (letter === 0 || isUnspaced(code))) {
      hashes.push(hash);
      hash = 0;
    }
  }
  if (hash !== 0) hashes.push(hash);
  return hashes;
}

const UNSPACED = /[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u9fff]/;
let segmenter: Intl.Segmenter | undefined;

/** The segmenter's time grows faster than its input. */
const SEGMENTED_AT_ONCE = 500;

/** Words as a reader would count them. Scripts without spaces are cut by the platform's dictionary. */
export function countWords(text: string): number {
  if (!UNSPACED.test(text)) return text.match(/[A-Za-zÀ-\u1fff\uac00-\ud7af]\S*/g)?.length ?? 0;
  segmenter ??= new Intl.Segmenter("en", { granularity: "word" });
  let words = 0;
  for (let at = 0; at < text.length; at += SEGMENTED_AT_ONCE) {
    for (const { isWordLike, segment } of segmenter.segment(text.slice(at, at + SEGMENTED_AT_ONCE))) {
      if (isWordLike && NON_ASCII_LETTER.test(segment)) words++;
    }
  }
  return words;
}
