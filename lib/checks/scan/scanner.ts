import type { Range } from "@/lib/artifact/draft";
import type { SurfaceKind } from "@/lib/verdict/finding";
import { isInUrl } from "./context";
import { indexByCue } from "./cues";
import type { Rule, Sign } from "./sign";

/** A match that blocks or warns. */
export interface Hit extends Range {
  rule: Rule;
  sign: Sign;
  weight: "block" | "warn";
}

/** Yields the hits in one paragraph, lazily, so that a caller can stop on hostile text. */
export type Scanner = (paragraph: string, surface: SurfaceKind) => Iterable<Hit>;

interface Entry {
  rule: Rule;
  sign: Sign;
  cues: readonly string[];
  /** Compiled when first cued. */
  search?: RegExp;
}

function nextRange(search: RegExp, paragraph: string, from: number): (Range & { next: number }) | undefined {
  search.lastIndex = from;
  const found = search.exec(paragraph);
  if (!found) return undefined;
  const [start, end] = found.indices?.groups?.leak ?? [found.index, search.lastIndex];
  return { start, end, next: Math.max(search.lastIndex, found.index + 1) };
}

function weighed(
  { rule, sign }: Entry,
  { start, end }: Range,
  paragraph: string,
  surface: SurfaceKind,
): Hit | undefined {
  const match = { start, end, paragraph, surface, value: paragraph.slice(start, end) };
  if (sign.within !== "both" && (surface === "link" || isInUrl(match)) !== (sign.within === "urls")) return undefined;
  const weight = sign.weigh?.(match) ?? "block";
  return weight === "pass" ? undefined : { start, end, rule, sign, weight };
}

function* hitsOf(entries: Iterable<Entry>, paragraph: string, surface: SurfaceKind): Generator<Hit> {
  for (const entry of entries) {
    const { pattern, within } = entry.sign;
    if (surface === "link" && !within) continue;
    if (typeof pattern === "function") {
      for (const range of pattern(paragraph)) {
        const hit = weighed(entry, range, paragraph, surface);
        if (hit) yield hit;
      }
      continue;
    }
    const search = (entry.search ??= new RegExp(
      pattern,
      `${pattern.flags}${pattern.source.includes("(?<leak>") ? "gd" : "g"}`,
    ));
    for (let range = nextRange(search, paragraph, 0); range; range = nextRange(search, paragraph, range.next)) {
      const hit = weighed(entry, range, paragraph, surface);
      if (hit) yield hit;
    }
  }
}

const entriesOf = (rules: readonly Rule[]): Entry[] =>
  rules.flatMap((rule) => rule.signs.map((sign) => ({ rule, sign, cues: sign.cues })));

/** A scanner that runs only the signs whose cues it finds. Its index is built on first use. */
export function scannerFor(rules: readonly Rule[]): Scanner {
  let cuedIn: ((text: string) => Set<Entry>) | undefined;
  return (paragraph, surface) => {
    const cued = (cuedIn ??= indexByCue(entriesOf(rules)))(paragraph);
    return cued.size === 0 ? [] : hitsOf(cued, paragraph, surface);
  };
}

/** A scanner that runs every sign: the reference against which the cues are tested. */
export function exhaustiveScannerFor(rules: readonly Rule[]): Scanner {
  const entries = entriesOf(rules);
  return (paragraph, surface) => hitsOf(entries, paragraph, surface);
}

/** Calls `visit` with each paragraph of a text and its offset. */
export function forEachParagraph(text: string, visit: (paragraph: string, offset: number) => void): void {
  for (let start = 0; start < text.length;) {
    const gap = text.indexOf("\n\n", start);
    const end = gap === -1 ? text.length : gap;
    if (end > start) visit(text.slice(start, end), start);
    start = end + 2;
  }
}
