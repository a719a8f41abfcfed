import { readFileSync } from "node:fs";
import { createSecureContext } from "node:tls";
import { z } from "zod";
import { messageOf, Refusal } from "@/lib/base/refusal";
import { parseWith } from "@/lib/base/schema-problems";
import type { Environment } from "@/lib/config/config";

const settingsSchema = z
  .object({
    NINELINK_SUBMISSION_CERT: z.string().optional(),
    NINELINK_SUBMISSION_KEY: z.string().optional(),
    NINELINK_SUBMISSION_TLS: z.enum(["starttls", "implicit"]).optional(),
  })
  .refine(
    (set) => Object.keys(set).length === 0 || (set.NINELINK_SUBMISSION_CERT && set.NINELINK_SUBMISSION_KEY),
    "needs both NINELINK_SUBMISSION_CERT and NINELINK_SUBMISSION_KEY for TLS",
  );

export interface Certificate {
  cert: Buffer;
  key: Buffer;
  /** TLS from the first byte, as on port 465, in place of STARTTLS. */
  secure: boolean;
}

/** Undefined where none is set. */
export function readCertificate(environment: Environment): Certificate | undefined {
  const settings = parseWith(settingsSchema, environment, "Environment");
  const { NINELINK_SUBMISSION_CERT: certFile, NINELINK_SUBMISSION_KEY: keyFile } = settings;
  if (!certFile || !keyFile) return undefined;
  try {
    const pair = { cert: readFileSync(certFile), key: readFileSync(keyFile) };
    createSecureContext(pair);
    return { ...pair, secure: settings.NINELINK_SUBMISSION_TLS === "implicit" };
  } catch (error) {
    throw new Refusal(
      "MALFORMED",
      `${certFile} and ${keyFile} are not a certificate and its key in PEM: ${messageOf(error)}`,
    );
  }
}
