import type { Actor } from "@/lib/auth/actor";
import { cancelWaitingDeliveries } from "@/lib/db/deliveries";
import { listOpenPlans, updatePlan, type PlanRow } from "@/lib/db/plans";
import { appendReceipt } from "@/lib/db/receipts";
import type { Transaction } from "@/lib/db/store";
import { shiftCounts } from "@/lib/db/usage";
import type { App } from "@/lib/services/app";
import type { Finding } from "@/lib/verdict/finding";

export interface Acting {
  app: App;
  actor: Actor;
}

/** Ends an open plan for good. Attempts that have begun still get their outcome. */
export async function stopPlan(
  tx: Transaction,
  { app, actor }: Acting,
  plan: PlanRow,
  state: "invalidated" | "cancelled",
  findings: Finding[],
): Promise<void> {
  const at = app.clock.now();
  const cancelled = await cancelWaitingDeliveries(tx, plan.seq);
  await shiftCounts(tx, plan.seq, { open: -cancelled, cancelled });
  await updatePlan(tx, plan.seq, {
    state,
    closedAt: at,
    dueAt: null,
    holdCause: null,
    holdDetail: null,
    stopFindings: JSON.stringify(findings),
  });
  const kind = state === "invalidated" ? "planInvalidated" : "planCancelled";
  await appendReceipt(tx, {
    at,
    kind,
    actor,
    contract: plan.contractId,
    plan: plan.id,
    facts: { codes: findings.map(({ code }) => code), cancelled },
  });
}

/** Invalidates the open plans of one contract, or of all. Returns how many there were. */
export async function invalidateOpenPlans(
  tx: Transaction,
  acting: Acting,
  contractId: string | undefined,
  finding: Finding,
): Promise<number> {
  const plans = await listOpenPlans(tx, contractId);
  for (const plan of plans) await stopPlan(tx, acting, plan, "invalidated", [finding]);
  return plans.length;
}
