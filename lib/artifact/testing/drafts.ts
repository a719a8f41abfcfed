import { prepareMessage, type Envelope } from "@/lib/artifact/compose/prepare-message";
import type { Draft, Range, Surface } from "@/lib/artifact/draft";
import type { Recipient } from "@/lib/artifact/merge/merge-value";
import { readArtifact } from "@/lib/artifact/read-artifact";
import { readArtifactFile } from "@/lib/artifact/read-artifact-file";
import type { Artifact } from "@/lib/artifact/schema";
import type { SurfaceKind } from "@/lib/verdict/finding";

export const LIST: Envelope = { planId: "p1", seed: "seed", date: Date.UTC(2026, 9, 5), kind: "list", to: [], cc: [] };

export const draftOf = (parts: Artifact): Promise<Draft> =>
  readArtifact({ from: "Labs <news@labs.example>", subject: "This week", ...parts });

/** Lines are joined with CRLF, and each character is one byte. */
export const emlOf = (...lines: string[]): Promise<Draft> =>
  readArtifactFile("a.eml", Buffer.from(lines.join("\r\n"), "latin1"));

export const textsOf = (draft: Draft, kind: SurfaceKind): string[] =>
  draft.surfaces.filter((surface) => surface.kind === kind).map(({ text }) => text);

export const slices = ({ text }: Surface, ranges: Range[]): string[] =>
  ranges.map(({ start, end }) => text.slice(start, end));

export const person = (fields: Record<string, string> = {}, address = "ana@one.example"): Recipient => ({
  address,
  fields,
  unsubscribe: { url: "https://mail.labs.example/u/token", mailto: "leave@labs.example" },
});

export const bytesOf = (draft: Draft, recipient = person(), envelope = LIST): Buffer =>
  prepareMessage(draft, envelope).render(recipient).bytes;
