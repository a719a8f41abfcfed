import type { Actor } from "@/lib/auth/actor";
import { digestOfBytes } from "@/lib/base/digest";
import { Refusal } from "@/lib/base/refusal";
import { maskSecrets } from "@/lib/checks/mask-secrets";
import { findIncident, saveIncident, type IncidentRecord } from "@/lib/db/incidents";
import { appendReceipt } from "@/lib/db/receipts";
import type { Transaction } from "@/lib/db/store";
import { recurrenceKeysOf } from "@/lib/incident/recurrence";
import { sendTimeOf } from "@/lib/incident/timeline";
import type { App } from "@/lib/services/app";
import type { Examined, LoadedIncident } from "./examine-incident";

export const MOST_PACKET_BYTES = 16 * 1024 * 1024;

type Identity = Pick<IncidentRecord, "id" | "importDigest" | "planId" | "openedAt" | "openedBy" | "revision"> & {
  seq?: number;
};

/** Saves one revision, with a receipt that fixes the digest of the packet and of each exhibit. */
export async function storeRevision(
  tx: Transaction,
  app: App,
  actor: Actor,
  identity: Identity,
  { packet, analysis }: Examined,
): Promise<IncidentRecord> {
  const { id, revision, planId, openedAt } = identity;
  const document = JSON.stringify(packet);
  if (document.length > MOST_PACKET_BYTES)
    throw new Refusal("TOO_LARGE", "An incident holds at most 16 MB, with its exhibits.");
  const receipt = await appendReceipt(tx, {
    at: app.clock.now(),
    kind: revision === 1 ? "incidentOpened" : "incidentEdited",
    actor,
    contract: analysis.contract?.id,
    plan: planId ?? undefined,
    subject: id,
    facts: { revision, digest: digestOfBytes(document), exhibits: analysis.exhibits.map(({ digest }) => digest) },
  });
  const occurred = sendTimeOf(analysis.timeline) ?? analysis.timeline[0]?.at;
  const row = {
    ...identity,
    seq: identity.seq ?? receipt,
    packet: document,
    contractId: packet.contractId ?? null,
    title: maskSecrets(packet.title),
    isReconstruction: analysis.reconstruction !== null,
    firstFailedLink: analysis.firstFailedLink,
    contradictions: analysis.contradictions.length,
    occurredAt: occurred ? Date.parse(occurred) : openedAt,
  };
  await saveIncident(tx, row, [...recurrenceKeysOf(analysis).keys()]);
  return row;
}

export const changedMeanwhile = (): Refusal =>
  new Refusal(
    "CONFLICT",
    "Somebody has changed this incident since you read it. Read it again, then repeat your change.",
  );

/** Saves the revision after `row`, unless somebody else has got there first. */
export async function storeNextRevision(
  app: App,
  actor: Actor,
  row: IncidentRecord,
  examined: Examined,
): Promise<LoadedIncident> {
  const saved = await app.db.write(async (tx) => {
    if ((await findIncident(tx, { id: row.id }))?.revision !== row.revision) throw changedMeanwhile();
    return storeRevision(tx, app, actor, { ...row, revision: row.revision + 1 }, examined);
  });
  return { ...examined, row: saved };
}
