import { assertRole, type Actor } from "@/lib/auth/actor";
import { Refusal } from "@/lib/base/refusal";
import { findDelivery } from "@/lib/db/deliveries";
import type { PlanRow } from "@/lib/db/plans";
import type { App } from "@/lib/services/app";
import { messagesOf } from "@/lib/services/plans/messages";
import { loadStoredPlan, readablePlan, type StoredPlan } from "@/lib/services/plans/stored-plan";

/** The exact bytes that the provider is, or was, handed for one recipient. */
export async function readMessage(app: App, actor: Actor, id: string, recipient: string): Promise<Buffer> {
  const row = await readablePlan(app.db.read, actor, id);
  const stored = await loadStoredPlan(app.db.read, row);
  if (!stored) throw new Refusal("NOT_FOUND", `The email of the plan ${id} has been erased.`);
  return renderCopy(app, actor, row, stored, recipient);
}

export async function renderCopy(
  app: App,
  actor: Actor,
  row: PlanRow,
  stored: StoredPlan,
  address: string,
): Promise<Buffer> {
  assertRole(actor, ["founder", "reviewer"], "see a recipient's copy");
  if (row.state === "blocked")
    throw new Refusal("NOT_FOUND", `The plan ${row.id} was blocked, so it has no recipients.`);
  const delivery = await findDelivery(app.db.read, row.seq, address);
  if (!delivery) throw new Refusal("NOT_FOUND", `${address} is not a recipient of the plan ${row.id}.`);
  const messages = messagesOf(app, row, stored);
  return messages.render(messages.recipientOf(delivery)).bytes;
}
