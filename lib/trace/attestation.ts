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

/** What a link made: a digest or a commit, in lower case so that equal values compare as equal. */
export const outputSchema = z
  .string()
  .trim()
  .toLowerCase()
  .regex(
    /^(?:sha256:[0-9a-f]{64}|sha512:[0-9a-f]{128}|gitcommit:(?:[0-9a-f]{40}|[0-9a-f]{64}))$/,
    "must be sha256: and 64 hexadecimal digits, or gitCommit: and a full commit hash",
  )
  .overwrite((output) => output.replace("gitcommit", "gitCommit"));
