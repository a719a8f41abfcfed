import { z } from "zod";
import { ladderSchema } from "@/lib/incident/fix-ladder";

export const fixClaimViewSchema = ladderSchema.extend({
  id: z.string(),
  /** What was complained of: a correction's words, or an incident's title. */
  complaint: z.object({
    kind: z.enum(["correction", "incident"]),
    id: z.string(),
    text: z.string(),
    plan: z.string().nullable(),
  }),
  contract: z.string(),
  version: z.number(),
  claimant: z.object({ id: z.string(), name: z.string() }),
  /** The claimant's own words, which no rung reads. */
  note: z.string().nullable(),
  claimedAt: z.string(),
  observation: z.object({ by: z.string(), at: z.string(), note: z.string().nullable() }).nullable(),
});
export type FixClaimView = z.infer<typeof fixClaimViewSchema>;
