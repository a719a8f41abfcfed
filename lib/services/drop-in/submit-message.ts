import { hash } from "node:crypto";
import type { Actor } from "@/lib/auth/actor";
import { newId } from "@/lib/base/ids";
import { Refusal } from "@/lib/base/refusal";
import { loadCurrentVersion } from "@/lib/db/contracts";
import { findPlan } from "@/lib/db/plans";
import type { App } from "@/lib/services/app";
import { inThreads, READING_THREADS } from "@/lib/services/in-threads";
import type { Submission } from "@/lib/services/plans/admission";
import { submitPlan } from "@/lib/services/plans/submit-plan";
import { onlyContractOf } from "./choose-contract";
import readMessage, { type Reading, type SubmittedMessage } from "./read-message";

const readInThread = inThreads("message-thread", readMessage, READING_THREADS);

async function expectedVersion(app: App, actor: Actor): Promise<Reading["expected"]> {
  const id = onlyContractOf(actor);
  const version = id === undefined ? undefined : await loadCurrentVersion(app.db.read, id);
  if (version?.contract.value.judge !== "off") return undefined;
  // Examples can be long, and no content rule reads them.
  return { digest: version.digest, document: JSON.stringify({ ...version.contract, examples: [] }) };
}

/**
 * A retry of a message with a Message-ID gets the plan of its first try, however late it comes. Any other is judged
 * afresh, and joins the edition of the same email from the last 24 hours, which skips whoever has it already.
 */
async function planIdFor(app: App, messageId: string | undefined, identity: unknown): Promise<string> {
  if (!messageId) return newId("smtp");
  const id = `smtp_${hash("sha256", JSON.stringify([messageId, identity]), "hex").slice(0, 24)}`;
  const state = (await findPlan(app.db.read, id))?.state;
  if (state === "cancelled") throw new Refusal("CONFLICT", `This message was accepted before as ${id}, and cancelled.`);
  return state === "blocked" || state === "invalidated" ? newId("smtp") : id;
}

/** Turns a whole message and its envelope into a one-to-one plan, and submits it. */
export async function submitMessage(
  app: App,
  actor: Actor,
  message: SubmittedMessage & { bytes: Buffer },
): Promise<Submission> {
  const read = await readInThread({ ...message, actor, expected: await expectedVersion(app, actor) });
  if ("refusal" in read) throw new Refusal(...read.refusal);
  const { plan, messageId, ...options } = read;
  const id = await planIdFor(app, messageId, [actor.id, plan.contract, plan.audience, options.draft.digest]);
  const artifact = { ...plan.artifact, eml: message.bytes.toString("base64") };
  return submitPlan(app, actor, { ...plan, id, artifact }, { ...options, via: "smtp" });
}
