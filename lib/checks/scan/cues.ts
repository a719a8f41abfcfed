import { codeUnitsOf } from "./code-units";

// A cue is a fragment without which a pattern cannot match. One pass over a text finds every cue in it, so that of
// hundreds of patterns only the few that could match are run.
//
// Text is cut into tokens: words (in any case, and split at a camelCase hump), runs of digits (of which only the
// length counts) and single symbols. A cue is one token or two neighbours; a longer cue counts by its last two.

/** Cues that stand for a shape and not for a spelling. */
export const SHAPE = {
  /** A word of five or more capitals. */
  capitals: "\u0001",
  /** A full stop between a letter or digit and a letter. */
  dotted: "\u0002",
  /** Many letters and digits with nothing between them, as in a key. */
  unbroken: "\u0003",
  /** A space before a full stop, a comma, an exclamation mark or another space. */
  gap: "\u0004",
  /** A word that starts inside another, as in camelCase. */
  hump: "\u0005",
} as const;

const enum ShapeKey {
  Capitals = 1,
  Dotted,
  Unbroken,
  Gap,
  Hump,
}

const enum Kind {
  Symbol,
  Space,
  Digit,
  Lower,
  Upper,
}

const enum Code {
  Space = 0x20,
  Exclamation = 0x21,
  Comma = 0x2c,
  FullStop = 0x2e,
  Slash = 0x2f,
  Zero = 0x30,
  Colon = 0x3a,
}

/** Latin, Greek, Cyrillic and Armenian. In every later script each character is a token. */
const CASED_SCRIPTS_END = 0x590;
const KINDS = new Uint8Array(1 << 16);
const FOLDED = new Uint16Array(CASED_SCRIPTS_END);
const IS_PLAIN_IN_URL = new Uint8Array(1 << 16);

for (let code = 0; code < CASED_SCRIPTS_END; code++) {
  const character = String.fromCharCode(code);
  const lower = character.toLowerCase();
  FOLDED[code] = lower.charCodeAt(0);
  if (lower !== character) KINDS[code] = Kind.Upper;
  else if (character.toUpperCase() !== character) KINDS[code] = Kind.Lower;
  else if (character.trim() === "") KINDS[code] = Kind.Space;
  if (code < 0x80 && /[\w./?=&#~+-]/.test(character)) IS_PLAIN_IN_URL[code] = 1;
}
KINDS.fill(Kind.Digit, Code.Zero, Code.Zero + 10);
FOLDED.fill(Code.Zero, Code.Zero, Code.Zero + 10);

/** Keys stay within the range that the engine holds without allocating. */
function mix(hash: number, code: number): number {
  return (Math.imul(hash, 0x01000193) + code) & 0x3fffffff;
}

function slotOf(key: number): number {
  return Math.imul(key, 0x9e3779b1) >>> 14;
}

const SLOTS = 1 << 18;
const HTTP = [..."http"].reduce((hash, letter) => mix(hash, letter.charCodeAt(0)), 1);
const HTTPS = mix(HTTP, "s".charCodeAt(0));

/** Calls `visit` with the key of each shape, and of each token and pair of tokens whose bit is set in `wanted`. */
function visitKeys(text: string, wanted: Int32Array, skipsUrls: boolean, visit: (key: number) => void): void {
  const units = codeUnitsOf(text);
  const kinds = KINDS;
  const folded = FOLDED;
  let previous = 0;
  let unbrokenStart = 0;
  for (let at = 0; at < text.length;) {
    const start = at;
    let code = units[at++] ?? 0;
    const kind = kinds[code];
    if (kind === Kind.Space) {
      code = units[at] ?? 0;
      if (code === Code.FullStop || code === Code.Comma || code === Code.Exclamation || code === Code.Space)
        visit(ShapeKey.Gap);
      unbrokenStart = at;
      continue;
    }
    let token: number;
    if (kind === Kind.Symbol) {
      token = mix(1, code);
      const next = units[at] ?? 0;
      if (code === Code.FullStop && unbrokenStart < start && (kinds[next] ?? 0) >= Kind.Lower) visit(ShapeKey.Dotted);
      const opensUrl =
        code === Code.Colon &&
        next === Code.Slash &&
        units[at + 1] === Code.Slash &&
        (previous === HTTPS || previous === HTTP);
      if (opensUrl && skipsUrls) while (IS_PLAIN_IN_URL[units[at] ?? 0] === 1) at++;
      unbrokenStart = at;
    } else {
      token = mix(1, folded[code] ?? 0);
      if (kind !== Kind.Lower) {
        for (code = units[at] ?? 0; kinds[code] === kind; code = units[++at] ?? 0) {
          // In "HTTPError", the last capital starts the next word.
          if (kind === Kind.Upper && kinds[units[at + 1] ?? 0] === Kind.Lower) break;
          token = mix(token, folded[code] ?? 0);
        }
        if (kind === Kind.Upper && at - start >= 5) visit(ShapeKey.Capitals);
      }
      if (kind !== Kind.Digit) {
        for (code = units[at] ?? 0; kinds[code] === Kind.Lower; code = units[++at] ?? 0) token = mix(token, code);
        if (kinds[code] === Kind.Upper) visit(ShapeKey.Hump);
      }
      if (at - unbrokenStart >= (unbrokenStart < start ? 12 : 16)) visit(ShapeKey.Unbroken);
    }
    const pair = mix(mix(previous, 1), token);
    if (isSet(wanted, slotOf(token))) visit(token);
    if (previous !== 0 && isSet(wanted, slotOf(pair))) visit(pair);
    previous = token;
  }
}

function isSet(bits: Int32Array, slot: number): boolean {
  return ((bits[slot >>> 5] ?? 0) & (1 << slot)) !== 0;
}

const EVERY_SLOT = new Int32Array(SLOTS / 32).fill(-1);

function keyOf(cue: string): number {
  let key = cue.charCodeAt(0);
  if (key > ShapeKey.Hump) visitKeys(cue, EVERY_SLOT, false, (last) => (key = last));
  return key;
}

/** Lists the items with a cue in a text. It may list others too, but never leaves one out. */
export type CueIndex<Item> = (text: string, skipsUrls: boolean) => Item[];

export function indexByCue<Item extends { cues: readonly string[] }>(items: readonly Item[]): CueIndex<Item> {
  const wanted = new Int32Array(SLOTS / 32);
  const byKey = new Map<number, { item: Item; lastSearch: number }[]>();
  for (const item of items) {
    const entry = { item, lastSearch: 0 };
    for (const key of new Set(item.cues.map(keyOf))) {
      const slot = slotOf(key);
      wanted[slot >>> 5] = (wanted[slot >>> 5] ?? 0) | (1 << slot);
      byKey.set(key, [...(byKey.get(key) ?? []), entry]);
    }
  }
  let search = 0;
  let cued: Item[] = [];
  const collect = (key: number): void => {
    for (const entry of byKey.get(key) ?? []) {
      if (entry.lastSearch !== search) cued.push(entry.item);
      entry.lastSearch = search;
    }
  };
  return (text, skipsUrls) => {
    search++;
    cued = [];
    visitKeys(text, wanted, skipsUrls, collect);
    return cued;
  };
}
