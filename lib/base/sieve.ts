// A sieve is a Bloom filter of a text's short runs of characters. A text can hold a term only if its sieve has every
// bit of the term's. Sieves are stored, so a change here or to `foldForSearch` needs a migration that clears them.

/** Three fit in a page of SQLite, and PostgreSQL keeps one inside its row. */
const SIEVE_BYTES = 1280;
/** SQLite can read a byte only as a character, so the highest bit is left unused. */
const BITS_PER_BYTE = 7;
/**
 * A rare name is made of common runs of three, so runs of five are kept too. A short term has few runs to tell it
 * by, so each short run sets several bits.
 */
const RUN_LENGTHS = [5, 3, 2, 2, 1, 1, 1];
const MOST_BITS_ASKED = 32;

/** About this much text sets a third of a sieve's bits. */
export const CHARACTERS_PER_SIEVE = 4000;

export interface SieveBit {
  byte: number;
  mask: number;
}

function forEachBit(text: string, length: number, seed: number, take: (byte: number, mask: number) => void): void {
  for (let start = 0; start + length <= text.length; start++) {
    let hash = seed << 16;
    for (let place = start; place < start + length; place++) {
      hash = Math.imul(hash ^ text.charCodeAt(place), 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    const bit = (hash >>> 1) % (SIEVE_BYTES * BITS_PER_BYTE);
    take(bit % SIEVE_BYTES, 1 << Math.floor(bit / SIEVE_BYTES));
  }
}

export function sieveOf(texts: string[]): Uint8Array {
  const sieve = new Uint8Array(SIEVE_BYTES);
  const set = (byte: number, mask: number): void => void (sieve[byte] = (sieve[byte] ?? 0) | mask);
  for (const text of texts) for (const [seed, length] of RUN_LENGTHS.entries()) forEachBit(text, length, seed, set);
  return sieve;
}

/** Bits that a sieve must have if its texts hold all the terms, the most telling first. */
export function bitsOfTerms(terms: string[]): SieveBit[] {
  const bits: SieveBit[] = [];
  for (const [seed, length] of RUN_LENGTHS.entries())
    for (const term of terms) forEachBit(term, length, seed, (byte, mask) => bits.push({ byte, mask }));
  return bits.slice(0, MOST_BITS_ASKED);
}
