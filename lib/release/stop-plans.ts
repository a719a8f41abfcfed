import type { Actor } from "@/lib/auth/actor";
import { SECOND_MS } from "@/lib/base/duration";
import { endWaitingDeliveries } from "@/lib/db/deliveries";
import type { PlanRow } from "@/lib/db/plans";
import { appendReceipt } from "@/lib/db/receipts";
import type { Transaction } from "@/lib/db/store";
import { countPlanAt, shiftCounts } from "@/lib/db/usage";
import type { App } from "@/lib/context/app";
import type { Finding } from "@/lib/verdict/finding";
import { channelOf } from "@/lib/plans/thread-progress";

export interface Acting {
  app: App;
  actor: Actor;
}

/** While a plan sends, the instant at which it counts against budgets is moved on only this often. */
export const COUNTING_STEP_MS = SECOND_MS;

/** `plan` must have been read in this transaction. */
export async function closePlan(tx: Transaction, plan: PlanRow, at: number, changes: Partial<PlanRow>): Promise<void> {
  const countedAt = plan.transport === null ? plan.countedAt : Math.min(at, plan.countedAt + COUNTING_STEP_MS);
  await countPlanAt(tx, plan, countedAt, {
    closedAt: at,
    dueAt: null,
    holdCause: null,
    holdDetail: null,
    decideBy: null,
    ...(plan.escalation === "waiting" && { escalation: "withdrawn" }),
    ...changes,
  });
}

/**
 * Ends an open plan for good. Attempts that have begun still get their outcome. The email of an invalidated one is
 * left `waiting` for a founder, unless it is `due` to be judged again.
 */
export async function stopPlan(
  tx: Transaction,
  { app, actor }: Acting,
  plan: PlanRow,
  state: "invalidated" | "cancelled",
  findings: Finding[],
  unsent: "due" | "waiting" = "waiting",
): Promise<void> {
  const at = app.clock.now();
  const unsentHold = plan.holdCause === "restore" || plan.holdCause === "downtime" ? plan.holdCause : null;
  await closePlan(tx, plan, at, {
    state,
    stopFindings: JSON.stringify(findings),
    unsentHold,
    ...(state === "invalidated" && { unsent }),
  });
  const { cancelled, outcomeUnknown } = await endWaitingDeliveries(tx, plan.seq);
  await shiftCounts(tx, plan.seq, { open: -cancelled - outcomeUnknown, cancelled, outcomeUnknown });
  const kind = state === "invalidated" ? "planInvalidated" : "planCancelled";
  await appendReceipt(tx, {
    at,
    kind,
    actor,
    contract: plan.contractId,
    plan: plan.id,
    facts: { codes: findings.map(({ code }) => code), cancelled, outcomeUnknown, ...channelOf(plan) },
  });
}
