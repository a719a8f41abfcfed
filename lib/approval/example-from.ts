import type { Draft } from "@/lib/artifact/draft";
import type { Artifact } from "@/lib/artifact/schema";
import { maskSecrets } from "@/lib/checks/mask-secrets";

const masked = (text: string | null | undefined): string | undefined =>
  typeof text === "string" ? maskSecrets(text) : undefined;

/**
 * An email cut down to what a contract may keep. Agents read contracts and a version is never erased, so headers,
 * attachments and the message being answered are left out, and secrets are masked.
 */
export function exampleFrom({ markdown }: Artifact, draft: Draft): Artifact {
  const body =
    markdown === undefined ? { text: masked(draft.text), html: masked(draft.html) } : { markdown: masked(markdown) };
  const parts = Object.entries(body).filter(([, part]) => part !== undefined);
  return {
    from: draft.from[0]?.address || "sender@unknown.example",
    subject: maskSecrets(draft.subject).slice(0, 2000),
    ...(parts.length > 0 ? Object.fromEntries(parts) : { text: "" }),
  };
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
    { ...heading, text: cut(maskSecrets(draft.body.text)) },
  ];
}
