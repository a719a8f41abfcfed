import { digestOfBytes } from "@/lib/base/digest";
import { ADDRESS_IN_TEXT, AT_SIGN } from "@/lib/base/address-pattern";
import { groupBy } from "@/lib/base/group-by";
import { oncePerObject } from "@/lib/base/once-per-object";
import { maskSecrets } from "@/lib/rules/mask-secrets";
import { anyOf } from "@/lib/rules/scan/sign";
import type { Evidence } from "./evidence";
import { evidenceCache } from "./evidence-cache";
import { linesOfEmail } from "./exhibits/read-email";
import type { PersonalPhrase } from "./find-people";

export const HIDDEN_KINDS = ["address", "query", "phone", "detail", "name", "term"] as const;
type HiddenKind = (typeof HIDDEN_KINDS)[number];

export interface Hidden {
  kind: HiddenKind;
  placeholder: string;
  original: string;
}

export interface Redactor {
  /** Any JSON value, with each hidden thing replaced by a numbered placeholder. Lines keep their numbers. */
  hide: <Value>(value: Value) => Value;
  /** Puts back what the placeholders stand for, so that somebody who saw only those can still quote an exhibit. */
  reveal: <Value>(value: Value) => Value;
  hidden: () => Hidden[];
}

const PLACEHOLDER = new RegExp(String.raw`\[(?:${HIDDEN_KINDS.join("|")}) (\d{1,9})\]`, "g");
// Run together with other letters, an address might not be recognised again, and would then be shown.
const LONE_PLACEHOLDER = new RegExp(String.raw`(?<![\p{L}\p{N}_.%+@＠\]-])${PLACEHOLDER.source}`, "gu");
const LINK_QUERY = /(?<=https?:\/\/[^\s?]{1,500}\?)[^\s)>\]"]{8,2000}/g;
const MOST_QUERIES = 1000;
/** Keys whose values are Ninelink's own words, which a writer's term must not break. */
const STRUCTURAL =
  /^(at|kind|link|state|row|result|(?:writtenS|s)tanding|sourcing|holdsWhen|code|category|clause|firstFailedLink|digest|redactedFrom|timeZone|dateOrder|copiedOn|send|firstInstant|lines|observedAt|publishedAt|evidenceCutoff)$/;

function mapStrings(value: unknown, change: (text: string, isStructural: boolean) => string, key = ""): unknown {
  if (typeof value === "string") return change(value, STRUCTURAL.test(key));
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, change));
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, item]) => [change(name, true), mapStrings(item, change, name)]),
  );
}

/** The strings of a JSON value that people wrote. */
export function proseIn(value: unknown): string[] {
  const texts: string[] = [];
  mapStrings(value, (text, isStructural) => String(isStructural || texts.push(text)));
  return texts;
}

/** Like `anyOf`. A long list would be tried whole at every word, so only those that open as the word does are. */
function anyByOpening(phrases: string[]): string {
  const openingOf = ([first = ""]: string): string => first;
  const groups = groupBy(phrases, (phrase) => openingOf(phrase).toLowerCase()).values();
  const sources = Array.from(groups, (group) => `(?=${anyOf([...new Set(group.map(openingOf))])})${anyOf(group)}`);
  return `(?:${sources.join("|")})`;
}

function patternOf(phrases: string[], asWholeWords: boolean): RegExp | undefined {
  if (phrases.length === 0) return undefined;
  const phrase = anyByOpening(phrases).replace(/\s+/g, String.raw`[\s_\u202a-\u202e-]+`);
  const edge = String.raw`[\p{Script=Latin}\p{N}]`;
  const any = asWholeWords ? `(?<!${edge})${phrase}(?!${edge})` : phrase;
  return new RegExp(`${PLACEHOLDER.source}|${any}`, "giu");
}

const digestOfLines = oncePerObject((lines: readonly string[]) => digestOfBytes(lines.join("\n")));
const maskedLines = oncePerObject((lines: readonly string[]) => maskSecrets(lines.join("\n")));

function textsBesideExhibits({ packet, email }: Evidence): string[] {
  const texts = [email ? linesOfEmail(email).join("\n") : ""];
  const names = packet.exhibits.map((exhibit) => ({ ...exhibit, text: undefined, base64: undefined }));
  mapStrings({ ...packet, exhibits: names, edition: { ...packet.edition, artifact: undefined } }, (text) =>
    String(texts.push(text)),
  );
  return texts;
}

function patternFor(
  kind: HiddenKind,
  texts: string[],
  { packet }: Evidence,
  people: PersonalPhrase[],
): RegExp | undefined {
  if (kind === "address") return ADDRESS_IN_TEXT;
  if (kind === "term") return patternOf(packet.redactTerms, true);
  if (kind === "query")
    return patternOf([...new Set(texts.flatMap((text) => text.match(LINK_QUERY) ?? []))].slice(0, MOST_QUERIES), false);
  return patternOf([...new Set(people.filter((phrase) => phrase.kind === kind).map(({ text }) => text))], true);
}

const keyOf = (text: string): string => text.toLowerCase().replace(/\s+/g, " ").replace("%40", "@");

/** The longest name that each word belongs to, unless different people share the word. */
function ownersOf(people: PersonalPhrase[]): Map<string, string> {
  const parts = groupBy(
    people.filter(({ partOf }) => partOf),
    ({ text }) => text,
  );
  return new Map(
    [...parts].flatMap(([word, same]) => {
      const [longest = word, ...others] = same
        .map(({ partOf = "" }) => keyOf(partOf))
        .sort((a, b) => b.length - a.length);
      return others.every((other) => longest.includes(other)) ? [[word, longest]] : [];
    }),
  );
}

interface RedactorOptions {
  /** Without it, all addresses look alike. */
  numbersAddresses?: boolean;
  people?: PersonalPhrase[];
}

interface Numbering {
  /** The highest number that the texts already use. */
  taken: number;
  passes: { kind: HiddenKind; pattern: RegExp | undefined; seen: Map<string, Hidden> }[];
}

/** Replaces what the passes find, and numbers in them whatever is new. */
function hiderOf(
  { taken, passes }: Numbering,
  { numbersAddresses = true, people = [] }: RedactorOptions,
): (text: string, isStructural: boolean) => string {
  const owners = ownersOf(people);
  const alsoWords = new Set(people.filter(({ needsCapital }) => needsCapital).map(({ text }) => text));
  return (text, isStructural) =>
    passes.reduce((rest, { kind, pattern, seen }) => {
      if (!pattern || (isStructural && kind !== "address" && kind !== "query")) return rest;
      if (kind === "address" && !AT_SIGN.test(rest)) return rest;
      return rest.replace(pattern, (original, number: unknown) => {
        if (typeof number === "string") return original;
        if (kind === "address" && !numbersAddresses) return "[address]";
        if (kind === "name" && alsoWords.has(original)) return original;
        const key = (kind === "name" && owners.get(keyOf(original))) || keyOf(original);
        const hidden = seen.get(key) ?? { kind, original, placeholder: `[${kind} ${taken + seen.size + 1}]` };
        seen.set(key, hidden);
        return original.includes("\n") ? hidden.placeholder + original.replace(/[^\n]/g, "") : hidden.placeholder;
      });
    }, text);
}

// Numbering reads every exhibit whole, for a page of lines too. A key names all that it depends on, so none is stale.
const numberings = evidenceCache<Numbering>({ max: 4 });

/** A numbering of all that is in the evidence, for the caller to add to. */
function numberingOf(evidence: Evidence, kinds: readonly HiddenKind[], options: RedactorOptions): Numbering {
  if (kinds.length === 0) return { taken: 0, passes: [] };
  const exhibits = evidence.exhibits.map(({ lines }) => lines);
  const written = textsBesideExhibits(evidence);
  const key = digestOfBytes(
    JSON.stringify([exhibits.map(digestOfLines), written, evidence.packet.redactTerms, kinds, options]),
  );
  let numbering = numberings.get(key);
  if (!numbering) {
    // Exhibits come first and are never changed, so editing the write-up does not renumber their placeholders.
    const texts = [...exhibits.map(maskedLines), ...written.map(maskSecrets)];
    numbering = {
      // A packet may have been redacted before, and its placeholders keep their numbers.
      taken: texts
        .flatMap((text) => [...text.matchAll(PLACEHOLDER)])
        .reduce((most, [, number]) => Math.max(most, Number(number)), 0),
      passes: kinds.map((kind) => ({
        kind,
        pattern: patternFor(kind, texts, evidence, options.people ?? []),
        seen: new Map(),
      })),
    };
    const hideText = hiderOf(numbering, options);
    for (const text of texts) hideText(text, false);
    numberings.set(key, numbering);
  }
  return { ...numbering, passes: numbering.passes.map((pass) => ({ ...pass, seen: new Map(pass.seen) })) };
}

/** Masks secrets, and hides the given kinds of thing. The same thing gets the same placeholder everywhere in one incident. */
export function redactorFor(evidence: Evidence, kinds: readonly HiddenKind[], options: RedactorOptions = {}): Redactor {
  const numbering = numberingOf(evidence, kinds, options);
  const hideText = hiderOf(numbering, options);
  const hidden = (): Hidden[] => numbering.passes.flatMap(({ seen }) => [...seen.values()]);
  return {
    hide: <Value>(value: Value) =>
      mapStrings(value, (text, isStructural) => hideText(maskSecrets(text), isStructural)) as Value,
    reveal: <Value>(value: Value) => {
      const originals = new Map(hidden().map(({ placeholder, original }) => [placeholder, original]));
      return mapStrings(value, (text) =>
        text.replace(LONE_PLACEHOLDER, (placeholder) => originals.get(placeholder) ?? placeholder),
      ) as Value;
    },
    hidden,
  };
}
