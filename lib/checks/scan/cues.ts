/**
 * A cue is a fragment without which a pattern cannot match. One pass over a text finds every cue in it, so that of
 * hundreds of patterns only the few that could match are run.
 *
 * Text is cut into tokens: words (in any case, and split at a camelCase hump), runs of digits (of which only the
 * length counts) and single symbols. A cue is one token or two neighbours; a longer cue counts by its last two.
 */

/** Cues that stand for a shape and not for a spelling. */
export const SHAPE = {
  /** A word of five or more capitals. */
  capitals: "\0capitals",
  /** A full stop between a letter or digit and a letter. */
  dotted: "\0dotted",
  /** Many letters and digits with nothing between them, as in a key. */
  unbroken: "\0unbroken",
} as const;

const SHAPE_KEYS = new Map<string, number>(Object.values(SHAPE).map((shape, index) => [shape, index + 1]));
const [CAPITALS_KEY, DOTTED_KEY, UNBROKEN_KEY] = [1, 2, 3];

const [SYMBOL, SPACE, DIGIT, LOWER, UPPER] = [0, 1, 2, 3, 4];
const FULL_STOP = 0x2e;
const ZERO = 0x30;
const SMALL_INTEGER = 0x3fffffff;
const SLOTS = 1 << 16;

/** Latin, Greek, Cyrillic and Armenian. In every later script each character is a token. */
const CASED_SCRIPTS_END = 0x590;
const KINDS = new Uint8Array(SLOTS);
const FOLDED = new Uint16Array(CASED_SCRIPTS_END);

for (let code = 0; code < CASED_SCRIPTS_END; code++) {
  const character = String.fromCharCode(code);
  const lower = character.toLowerCase();
  FOLDED[code] = lower.charCodeAt(0);
  if (lower !== character) KINDS[code] = UPPER;
  else if (character.toUpperCase() !== character) KINDS[code] = LOWER;
  else if (character.trim() === "") KINDS[code] = SPACE;
}
KINDS.fill(DIGIT, ZERO, ZERO + 10);
FOLDED.fill(ZERO, ZERO, ZERO + 10);

const mix = (hash: number, code: number): number => (Math.imul(hash, 0x01000193) + code) & SMALL_INTEGER;
const pairKey = (first: number, second: number): number => mix(mix(first, 1), second);
const slotOf = (key: number): number => Math.imul(key, 0x9e3779b1) >>> 16;

/** Calls `visit` with the key of each shape, token and pair of tokens whose slot is wanted, in that order. */
function visitKeys(text: string, wanted: Uint8Array, visit: (key: number) => void): void {
  let previous = 0;
  let unbrokenStart = 0;
  let at = 0;
  while (at < text.length) {
    const start = at;
    const code = text.charCodeAt(at++);
    const kind = KINDS[code];
    if (kind === SPACE) {
      unbrokenStart = at;
      continue;
    }
    let token: number;
    if (kind === SYMBOL) {
      token = mix(1, code);
      if (code === FULL_STOP && unbrokenStart < start && at < text.length) {
        if ((KINDS[text.charCodeAt(at)] ?? SYMBOL) >= LOWER) visit(DOTTED_KEY);
      }
      unbrokenStart = at;
    } else {
      token = mix(1, FOLDED[code] ?? 0);
      if (kind !== LOWER) {
        while (at < text.length && KINDS[text.charCodeAt(at)] === kind)
          token = mix(token, FOLDED[text.charCodeAt(at++)] ?? 0);
        if (kind === UPPER && at - start >= 5) visit(CAPITALS_KEY);
      }
      if (kind !== DIGIT) {
        for (; at < text.length; at++) {
          const next = text.charCodeAt(at);
          if (KINDS[next] !== LOWER) break;
          token = mix(token, next);
        }
      }
      if (at - unbrokenStart >= (unbrokenStart < start ? 12 : 16)) visit(UNBROKEN_KEY);
    }
    if (wanted[slotOf(token)] === 1) visit(token);
    if (previous !== 0 && wanted[slotOf(pairKey(previous, token))] === 1) visit(pairKey(previous, token));
    previous = token;
  }
}

const EVERY_SLOT = new Uint8Array(SLOTS).fill(1);

function keyOf(cue: string): number {
  let last = 0;
  visitKeys(cue, EVERY_SLOT, (key) => (last = key));
  return SHAPE_KEYS.get(cue) ?? last;
}

/** Returns a function that lists the items with a cue in a text. It may list others too, but never leaves one out. */
export function indexByCue<Item extends { cues: readonly string[] }>(
  items: readonly Item[],
): (text: string) => Set<Item> {
  const wanted = new Uint8Array(SLOTS);
  const byKey = new Map<number, Item[]>();
  for (const item of items) {
    for (const key of new Set(item.cues.map(keyOf))) {
      wanted[slotOf(key)] = 1;
      byKey.set(key, [...(byKey.get(key) ?? []), item]);
    }
  }
  let cued = new Set<Item>();
  const collect = (key: number): void => byKey.get(key)?.forEach((item) => cued.add(item));
  return (text) => {
    cued = new Set();
    visitKeys(text, wanted, collect);
    return cued;
  };
}
