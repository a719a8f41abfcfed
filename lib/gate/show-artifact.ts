import type { Draft } from "@/lib/artifact/draft";
import { maskSecrets } from "@/lib/checks/mask-secrets";
import type { Verdict } from "@/lib/verdict/verdict";

/** The sample message as a verdict shows it. Where the content rules found no secret, there is none to mask. */
export function showArtifact({ digest, from, sample }: Draft, hasSecrets: boolean): Verdict["artifact"] {
  const shown = (text: string): string => (hasSecrets ? maskSecrets(text) : text);
  return {
    digest,
    subject: shown(sample.subject),
    from: from[0]?.address ?? "",
    text: shown(sample.text),
    htmlText: shown(sample.htmlText),
  };
}
