import { z } from "zod";
import { durationMs, durationSchema } from "@/lib/base/duration";
import { parseWith } from "@/lib/base/schema-problems";
import type { Environment } from "@/lib/config/config";

const PUBLIC_URLS = { anthropic: "https://api.anthropic.com", openai: "https://api.openai.com/v1" };

const modelJudgeSettings = z
  .object({
    NINELINK_JUDGE_PROVIDER: z
      .string()
      .toLowerCase()
      .pipe(z.enum(["anthropic", "openai"])),
    NINELINK_JUDGE_MODEL: z.string().trim().min(1),
    NINELINK_JUDGE_URL: z.url({ protocol: /^https?$/, error: "must be an http or https URL" }).optional(),
    NINELINK_JUDGE_API_KEY: z.string().trim().optional(),
    NINELINK_JUDGE_TIMEOUT: durationSchema.refine((text) => text !== "0s", "must be longer than zero").default("60s"),
  })
  .refine((read) => read.NINELINK_JUDGE_API_KEY ?? read.NINELINK_JUDGE_URL, {
    path: ["NINELINK_JUDGE_API_KEY"],
    message: "is required, unless NINELINK_JUDGE_URL names a server that needs none",
  })
  .transform((read) => ({
    provider: read.NINELINK_JUDGE_PROVIDER,
    model: read.NINELINK_JUDGE_MODEL,
    url: read.NINELINK_JUDGE_URL ?? PUBLIC_URLS[read.NINELINK_JUDGE_PROVIDER],
    // With no key the SDKs would look for one elsewhere, and send it to this URL.
    apiKey: read.NINELINK_JUDGE_API_KEY ?? "none",
    timeoutMs: durationMs(read.NINELINK_JUDGE_TIMEOUT),
  }));

export type JudgeSettings = z.output<typeof modelJudgeSettings>;

/** Undefined where no judge is set up. Settings that are only half given are refused. */
export function readJudgeSettings(environment: Environment): JudgeSettings | undefined {
  const isGiven = Object.keys(environment).some((name) => name.startsWith("NINELINK_JUDGE_"));
  return isGiven ? parseWith(modelJudgeSettings, environment, "Environment") : undefined;
}
