import { prepareMessage } from "@/lib/artifact/compose/prepare-message";
import type { Draft } from "@/lib/artifact/draft";
import { sampleRecipient } from "@/lib/artifact/merge/sample-recipient";
import type { Preview } from "@/lib/artifact/preview/preview";
import { previewDraft, type Remarks } from "@/lib/artifact/preview/preview-draft";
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
