import { z } from "zod";
import { findingSchema, notCheckedSchema, warningSchema } from "./finding";

export const DIFF_ROWS = ["requirement", "content", "audience", "freshness", "release", "identity"] as const;
export type DiffRowName = (typeof DIFF_ROWS)[number];

const sideSchema = z.record(z.string(), z.unknown());

export const diffRowSchema = z.object({
  row: z.enum(DIFF_ROWS),
  result: z.enum(["MATCH", "MISMATCH", "UNKNOWN"]),
  /** The raw values that were compared. */
  intended: sideSchema,
  actual: sideSchema,
  /** The same two sides in a phrase each. No verdict reads them. */
  summary: z.object({ intended: z.string(), actual: z.string() }),
});
export type DiffRow = z.infer<typeof diffRowSchema>;

export const LINKS = [
  "conversation",
  "requirement",
  "code",
  "config",
  "image",
  "runtime",
  "queue",
  "artifact",
  "effect",
] as const;
export type LinkName = (typeof LINKS)[number];

/** The links that only a builder can attest. */
export const BUILD_LINKS = ["code", "config", "image", "runtime"] as const;
export type BuildLink = (typeof BUILD_LINKS)[number];

export const LINK_STATES = ["PROVEN", "CLAIMED", "STALE", "FAILED", "UNKNOWN"] as const;
export type LinkState = (typeof LINK_STATES)[number];

export const traceLinkSchema = z.object({
  link: z.enum(LINKS),
  state: z.enum(LINK_STATES),
  /** The output of each link that this one was made from. */
  inputs: z.partialRecord(z.enum(LINKS), z.string()),
  output: z.string().nullable(),
  transformer: z.string().nullable(),
  verifier: z.string().nullable(),
  /** Why the link is in this state. */
  reason: z.string(),
  /** The input that made it stale or unknown. */
  brokenBy: z.enum(LINKS).optional(),
  /** What would prove it. */
  remedy: z.string().optional(),
});
export type TraceLink = z.infer<typeof traceLinkSchema>;

export const verdictSchema = z.object({
  verdict: z.enum(["admit", "block"]),
  findings: z.array(findingSchema),
  warnings: z.array(warningSchema),
  notChecked: z.array(notCheckedSchema),
  diff: z.array(diffRowSchema),
  trace: z.array(traceLinkSchema),
  /** The message for a sample recipient, with any secret masked. */
  artifact: z.object({
    digest: z.string(),
    subject: z.string(),
    from: z.string(),
    text: z.string(),
    htmlText: z.string(),
  }),
});
export type Verdict = z.infer<typeof verdictSchema>;
