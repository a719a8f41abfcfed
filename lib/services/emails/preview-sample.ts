import { prepareMessage } from "@/lib/artifact/compose/prepare-message";
import type { Draft } from "@/lib/artifact/draft";
import { SAMPLE_ADDRESS, sampleRecipient } from "@/lib/artifact/merge/sample-recipient";
import type { Preview } from "@/lib/artifact/preview/preview";
import { previewDraft, type Remarks } from "@/lib/artifact/preview/preview-draft";
import { mapStrings } from "@/lib/base/map-strings";
import { maskAddresses } from "@/lib/base/mask-addresses";
import { maskSecrets } from "@/lib/checks/mask-secrets";

/** Previews any email for the sample recipient, so that it shows nobody's address or fields. */
export function previewSample(
  draft: Draft,
  remarks: Remarks,
  date = Date.now(),
  kind: "list" | "direct" = "direct",
): Promise<Preview> {
  const recipient = sampleRecipient(draft);
  const envelope = { planId: "sample", seed: draft.digest, date, kind, to: [recipient.address], cc: [] };
  return previewDraft(draft, prepareMessage(draft, envelope).render(recipient).bytes, remarks, maskSecrets);
}

/** A preview for a writer, with every address masked but those in `keep`. Encoding could hide one in the raw bytes. */
export function withoutAddresses(preview: Preview, keep: readonly string[] = []): Preview {
  return mapStrings({ ...preview, raw: null }, (text) => maskAddresses(text, [...keep, SAMPLE_ADDRESS]));
}
