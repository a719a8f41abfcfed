import { z } from "zod";
import { BUILD_LINKS, LINKS } from "@/lib/verdict/verdict";

/** A builder's latest word on one link of a contract. */
export const attestationFactSchema = z.object({
  link: z.enum(BUILD_LINKS),
  inputs: z.partialRecord(z.enum(LINKS), z.string()),
  output: z.string(),
  transformer: z.string(),
  result: z.enum(["pass", "fail"]),
  signature: z.enum(["none", "notVerified", "verified"]),
  /** When it was last attested, in epoch milliseconds. */
  at: z.number(),
});
export type AttestationFact = z.infer<typeof attestationFactSchema>;
