import type { Preview } from "@/lib/artifact/preview/preview";
import { previewDraft } from "@/lib/artifact/preview/preview-draft";
import { maySeeRecipients, type Actor } from "@/lib/auth/actor";
import { mapStrings } from "@/lib/base/map-strings";
import { maskAddresses } from "@/lib/base/mask-addresses";
import { maskSecrets } from "@/lib/checks/mask-secrets";
import { loadVersion } from "@/lib/db/contracts";
import type { PlanRow } from "@/lib/db/plans";
import { directRecipients } from "@/lib/gate/plan";
import type { App } from "@/lib/services/app";
import { messagesOf } from "@/lib/services/plans/messages";
import { loadStoredPlan, loadStoredVerdict, readablePlan } from "@/lib/services/plans/stored-plan";
import { previewSample, withoutAddresses } from "./preview-sample";
import { renderCopy } from "./read-message";
import type { PlanPreview } from "./views";

/** A plan's email as one of its recipients gets it, or else as the sample recipient would, with its findings marked. */
export async function previewPlan(app: App, actor: Actor, id: string, recipient?: string): Promise<PlanPreview> {
  const row = await readablePlan(app.db.read, actor, id);
  const version = await loadVersion(app.db.read, row.contractId, row.contractVersion);
  if (!version) throw new Error(`The plan ${id} names a version that does not exist.`);
  const view = {
    preview: await previewOf(app, actor, row, recipient),
    contract: { ...version.contract, examples: [] },
  };
  if (actor.role !== "writer") return view;
  const senders = [...version.contract.identity.from, ...version.contract.identity.replyTo];
  return {
    preview: view.preview && withoutAddresses(view.preview, senders),
    contract: mapStrings(view.contract, (text) => maskAddresses(text, senders)),
  };
}

async function previewOf(app: App, actor: Actor, row: PlanRow, recipient: string | undefined): Promise<Preview | null> {
  const [stored, verdict = { findings: [] }] = await Promise.all([
    loadStoredPlan(app.db.read, row),
    loadStoredVerdict(app.db.read, row),
  ]);
  if (!stored) return null;
  if (recipient !== undefined)
    return previewDraft(stored.draft, await renderCopy(app, actor, row, stored, recipient), verdict, maskSecrets);

  // One-to-one mail has no fields, so even a blocked one can be shown with its real To and Cc.
  const [address] = maySeeRecipients(actor) ? directRecipients(stored.plan) : [];
  if (address === undefined) return previewSample(stored.draft, verdict, row.startAt, row.kind);
  const messages = messagesOf(app, row, stored);
  const copy = messages.render(messages.recipientOf({ position: 1, address, fields: "{}" }));
  return previewDraft(stored.draft, copy.bytes, verdict, maskSecrets);
}
