import type { Draft } from "@/lib/artifact/draft";
import type { Artifact } from "@/lib/artifact/schema";
import { maskAddresses } from "@/lib/base/mask-addresses";
import { maskSecrets } from "@/lib/checks/mask-secrets";

const LONGEST_BODY = 200_000;
const STAND_IN = "someone@reader.example";

function bodyOf({ markdown }: Artifact, { text, html, body }: Draft): [part: string, content: string][] {
  const parts = Object.entries(markdown === undefined ? { text, html } : { markdown });
  const given = parts.filter((part): part is [string, string] => part[1] !== null);
  const length = given.reduce((total, [, content]) => total + content.length, 0);
  return length > 0 && length <= LONGEST_BODY ? given : [["text", body.text.slice(0, LONGEST_BODY).toWellFormed()]];
}

/**
 * An email cut down to what a contract may keep. Agents read contracts and a version is never erased, so headers,
 * attachments and the message being answered are left out, secrets are masked, and addresses are replaced unless
 * they are the sender's or among the `phrases` complained of.
 */
export function exampleFrom(artifact: Artifact, draft: Draft, phrases: string[] = []): Artifact {
  const from = draft.from[0]?.address || STAND_IN;
  const kept = [from, ...phrases.flatMap((phrase) => phrase.toLowerCase().split(/[\s<>(),;]+/))];
  const cleaned = (text: string): string => maskAddresses(maskSecrets(text), kept).replaceAll("[address]", STAND_IN);
  const body = bodyOf(artifact, draft).map(([part, content]) => [part, cleaned(content)]);
  return { from, subject: cleaned(draft.subject).slice(0, 2000), ...Object.fromEntries(body) };
}

/** The same email without the paragraphs that say any of `phrases`, to stand in for a good one where none is on record. */
export function withoutPhrases(example: Artifact, draft: Draft, phrases: string[]): Artifact[] {
  const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
  const unwanted = phrases.map(lettersOf).filter(Boolean);
  const isKept = (text: string): boolean => !unwanted.some((phrase) => lettersOf(text).includes(phrase));
  const cut = (text: string): string =>
    text
      .split(/\r?\n\s*\n/)
      .filter(isKept)
      .join("\n\n");
  const heading = { from: example.from, subject: isKept(example.subject ?? "") ? example.subject : "An email" };
  return [
    ...(example.markdown === undefined ? [] : [{ ...heading, markdown: cut(example.markdown) }]),
    { ...heading, text: cut(draft.body.text) },
  ];
}
