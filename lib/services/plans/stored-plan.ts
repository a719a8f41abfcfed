import { LRUCache } from "lru-cache";
import type { Draft } from "@/lib/artifact/draft";
import { readArtifact } from "@/lib/artifact/read-artifact";
import { assertContractAccess, type Actor } from "@/lib/auth/actor";
import { Refusal } from "@/lib/base/refusal";
import { findPlan, type PlanRow } from "@/lib/db/plans";
import { readRecord } from "@/lib/db/receipts";
import type { Store } from "@/lib/db/store";
import type { Snapshot } from "@/lib/gate/snapshot";
import type { Verdict } from "@/lib/verdict/verdict";

/** The places of a plan's two records in its admission receipt. */
const SNAPSHOT_RECORD = 0;
const VERDICT_RECORD = 1;

/** The sample message is left out, since the snapshot gives it again. */
export type StoredVerdict = Omit<Verdict, "artifact"> & { hasSecrets: boolean };

export interface StoredPlan extends Snapshot {
  draft: Draft;
}

/** A plan that the actor may read. An agent reads only its own. */
export async function readablePlan(store: Store, actor: Actor, id: string): Promise<PlanRow> {
  const row = await findPlan(store, id);
  if (!row) throw new Refusal("NOT_FOUND", `No email has the id ${id}.`);
  assertContractAccess(actor, row.contractId);
  if (actor.role === "agent" && row.submitterId !== actor.id)
    throw new Refusal("FORBIDDEN", `The plan ${id} was submitted by somebody else.`);
  return row;
}

// Each is keyed by the digest of what was submitted, so it cannot be out of date.
const drafts = new LRUCache<string, Draft>({
  maxSize: 24_000_000,
  ttl: 60_000,
  sizeCalculation: ({ text, html, attachments }) =>
    attachments.reduce((size, { content }) => size + content.length, 2000 + (text?.length ?? 0) + (html?.length ?? 0)),
});

/** Spares the broker, which is about to send it, from reading an artifact again. */
export function rememberDraft(submissionDigest: string, draft: Draft): void {
  drafts.set(submissionDigest, draft);
}

/** What was judged. Undefined once it has been erased. */
export async function loadStoredPlan(
  store: Store,
  { seq, submissionDigest }: PlanRow,
): Promise<StoredPlan | undefined> {
  const content = await readRecord(store, seq, SNAPSHOT_RECORD);
  if (content === undefined) return undefined;
  const snapshot: Snapshot = JSON.parse(content);
  const draft = drafts.get(submissionDigest) ?? (await readArtifact(snapshot.plan.artifact));
  rememberDraft(submissionDigest, draft);
  return { ...snapshot, draft };
}

export async function loadStoredVerdict(store: Store, { seq }: PlanRow): Promise<StoredVerdict | undefined> {
  const content = await readRecord(store, seq, VERDICT_RECORD);
  return content === undefined ? undefined : JSON.parse(content);
}
