import { oncePerObject } from "@/lib/base/once-per-object";
import type { Reading } from "@/lib/message/draft";
import { wordsOfSurface } from "./words";

const SHINGLE_WORDS = 3;
const KEPT_SHINGLES = 128;
const SKETCH_BYTES = 4 * KEPT_SHINGLES;

function scramble(value: number): number {
  const half = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const whole = Math.imul(half ^ (half >>> 13), 0xc2b2ae35);
  return (whole ^ (whole >>> 16)) >>> 0;
}

/** The smallest distinct hashes of runs of words, in order. Only those under `limit` need sorting, if there are enough. */
function smallestShingles(words: number[], limit = (2 ** 33 * KEPT_SHINGLES) / words.length): number[] {
  const runs = Math.max(Math.min(1, words.length), words.length - SHINGLE_WORDS + 1);
  const small = new Uint32Array(runs);
  let count = 0;
  for (let at = 0; at < runs; at++) {
    let hash = 0;
    for (let offset = 0; offset < SHINGLE_WORDS; offset++) hash = (Math.imul(hash, 31) + (words[at + offset] ?? 0)) | 0;
    const scrambled = scramble(hash);
    if (scrambled < limit) small[count++] = scrambled;
  }
  const distinct: number[] = [];
  for (const hash of small.subarray(0, count).sort()) if (hash !== distinct.at(-1)) distinct.push(hash);
  return distinct.length >= KEPT_SHINGLES || count === runs
    ? distinct.slice(0, KEPT_SHINGLES)
    : smallestShingles(words, Infinity);
}

/**
 * A bottom-k sketch of the body: the smallest hashes of its runs of three words, in at most 684 characters.
 * Letter case, punctuation and the value of numbers do not count, so a new date does not make an old email new.
 */
export function fingerprint(draft: Reading): string {
  const sketch = Buffer.alloc(SKETCH_BYTES);
  let length = 0;
  for (const hash of smallestShingles(wordsOfSurface(draft.body).hashes)) length = sketch.writeUInt32BE(hash, length);
  return sketch.toString("base64url", 0, length);
}

type Sketched = { fingerprint: string };

/** Many fingerprints' hashes, in buckets by their last bits. */
interface HashIndex {
  sizes: number[];
  /** Where each bucket starts, and the last ends. */
  starts: Uint32Array;
  hashes: Uint32Array;
  /** For each hash, `KEPT_SHINGLES` times the place of its fingerprint, plus its rank there. */
  places: Uint32Array;
}

const indexOf = oncePerObject((emails: readonly Sketched[]): HashIndex => {
  const bytes = Buffer.allocUnsafe(emails.length * SKETCH_BYTES);
  const sizes = emails.map(
    ({ fingerprint }, at) => bytes.write(fingerprint, at * SKETCH_BYTES, SKETCH_BYTES, "base64url") >>> 2,
  );
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const room = emails.length * KEPT_SHINGLES;
  const buckets = 2 ** (32 - Math.clz32(room >>> 2));
  const [starts, hashes, places] = [new Uint32Array(buckets + 1), new Uint32Array(room), new Uint32Array(room)];
  const forEachHash = (visit: (bucket: number, hash: number, place: number) => void): void =>
    sizes.forEach((size, at) => {
      for (let place = at * KEPT_SHINGLES, end = place + size; place < end; place++) {
        const hash = view.getUint32(4 * place);
        visit(hash & (buckets - 1), hash, place);
      }
    });
  // A counting sort: each bucket's end is worked out, and it is then filled backwards.
  forEachHash((bucket) => (starts[bucket] = (starts[bucket] ?? 0) + 1));
  for (let bucket = 0, end = 0; bucket <= buckets; bucket++) starts[bucket] = end += starts[bucket] ?? 0;
  forEachHash((bucket, hash, place) => {
    const slot = (starts[bucket] = (starts[bucket] ?? 0) - 1);
    hashes[slot] = hash;
    places[slot] = place;
  });
  return { sizes, starts, hashes, places };
});

/**
 * How like a fingerprint each of some emails is. They are indexed once for each array, so comparing with a contract's
 * earlier editions costs only as much as they have in common with it.
 */
export function similarities(own: string, others: readonly Sketched[]): number[] {
  const { sizes, starts, hashes, places } = indexOf(others);
  const sketch = Buffer.from(own, "base64url");
  const ownSize = Math.min(sketch.length >>> 2, KEPT_SHINGLES);
  const counts = sizes.map(() => 0);
  for (let rank = 0; rank < ownSize; rank++) {
    const hash = sketch.readUInt32BE(4 * rank);
    const bucket = hash & (starts.length - 2);
    for (let slot = starts[bucket] ?? 0, end = starts[bucket + 1] ?? 0; slot < end; slot++) {
      if (hashes[slot] !== hash) continue;
      const place = places[slot] ?? 0;
      const at = (place / KEPT_SHINGLES) | 0;
      const shared = counts[at] ?? 0;
      // Only the smallest hashes of the two together are a fair sample of both.
      if (rank + (place % KEPT_SHINGLES) - shared < KEPT_SHINGLES) counts[at] = shared + 1;
    }
  }
  return counts.map((shared, at) => {
    if (others[at]?.fingerprint === own) return 1;
    return shared === 0 ? 0 : shared / Math.min(ownSize + (sizes[at] ?? 0) - shared, KEPT_SHINGLES);
  });
}

/** The share of their runs of three words that two emails have in common, from 0 to 1. Estimated for long emails. */
export const similarity = (a: string, b: string): number => similarities(a, [{ fingerprint: b }])[0] ?? 0;
