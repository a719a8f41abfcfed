import { loadVersion } from "@/lib/db/contracts";
import { CANARY, isTakenOver, saveMoves, type DeliveryRow, type Move } from "@/lib/db/deliveries";
import { makePlanDueBy } from "@/lib/db/due";
import { updatePlan, type PlanRow } from "@/lib/db/plans";
import { appendReceipt, type NewRecord } from "@/lib/db/receipts";
import type { Store, Transaction } from "@/lib/db/store";
import { shiftCounts } from "@/lib/db/usage";
import { delayMsOf } from "@/lib/gate/schedule";
import { fieldsQuotedIn } from "@/lib/ledger/show-record";
import {
  isOpenDelivery,
  isOpenPlan,
  isStoppedPlan,
  isUnreachedDelivery,
  isWaitingDelivery,
  type Counts,
  type DeliveryState,
} from "@/lib/verdict/states";
import { ratesPassed } from "@/lib/verdict/rates";
import { channelOf } from "@/lib/plans/thread-progress";
import { followPosts } from "./threads/follow-posts";
import { hasCanaryFailed, holdPlan } from "./hold-plans";
import { closePlan, type Acting } from "./stop-plans";

type CountChange = Partial<Omit<Counts, "targeted">>;

/** Whether late word that the provider took a message can still be recorded on its delivery. */
export async function mayBecomeAccepted(store: Store, delivery: DeliveryRow): Promise<boolean> {
  if (delivery.attempts === 0) return false;
  return !isUnreachedDelivery(delivery.state) || !(await isTakenOver(store, delivery));
}

function countChangeOf(plan: PlanRow, moves: Move[]): CountChange {
  const change: CountChange = {};
  function add({ state, report, hasComplained }: DeliveryRow, amount: number): void {
    // A long plan that has stopped counts those who waited as cancelled, before each is marked so.
    const isCancelled = isStoppedPlan(plan.state) && isWaitingDelivery(state);
    const count = isCancelled ? "cancelled" : isOpenDelivery(state) ? "open" : state;
    change[count] = (change[count] ?? 0) + amount;
    if (report === "delivered" || report === "bounced") change[report] = (change[report] ?? 0) + amount;
    if (hasComplained) change.complained = (change.complained ?? 0) + amount;
  }
  for (const { from, to } of moves.filter(({ to }) => to.position !== CANARY)) {
    add(from, -1);
    add(to, 1);
  }
  return change;
}

function recordOf({
  to: { position, address, state, attempts, failureClass, reply, providerMessageId, report, fields },
}: Move): NewRecord {
  const recipientValue = fieldsQuotedIn(reply, fields);
  return {
    address,
    content: JSON.stringify({
      address,
      position,
      state,
      attempts,
      failureClass,
      reply,
      providerMessageId,
      report,
      recipientValue,
    }),
  };
}

/** The positions that came to each state. */
function positionsByState(moves: Move[]): Partial<Record<DeliveryState, number[]>> {
  const positions: Partial<Record<DeliveryState, number[]>> = {};
  for (const { to } of moves) (positions[to.state] ??= []).push(to.position);
  return positions;
}

async function startDelay(tx: Transaction, plan: PlanRow, now: number): Promise<void> {
  const version = await loadVersion(tx, plan.contractId, plan.contractVersion);
  if (!version) throw new Error(`The plan ${plan.id} names a version that does not exist.`);
  await updatePlan(tx, plan.seq, {
    releaseAt: now + delayMsOf(version.contract),
    dueAt: plan.state === "held" ? null : now,
  });
}

/** What an open plan does next, now that some of its deliveries have moved. */
async function followUp(
  tx: Transaction,
  acting: Acting,
  plan: PlanRow,
  moves: Move[],
  change: CountChange,
): Promise<void> {
  const canary = moves.find(({ to }) => to.position === CANARY)?.to;
  if (canary && hasCanaryFailed(canary))
    return holdPlan(tx, acting, plan, { cause: "canary", detail: canary.reply ?? undefined });
  if (canary?.state === "providerAccepted" && plan.releaseAt === null)
    return startDelay(tx, plan, acting.app.clock.now());
  const passed = ratesPassed({
    providerAccepted: plan.providerAccepted + (change.providerAccepted ?? 0),
    bounced: plan.bounced + (change.bounced ?? 0),
    complained: plan.complained + (change.complained ?? 0),
  });
  if (passed.length > 0 && !plan.mayPassRates)
    return holdPlan(tx, acting, plan, { cause: "rates", detail: passed.join(" ") });
  const dueAt = Math.min(...moves.filter(({ to }) => isWaitingDelivery(to.state)).map(({ to }) => to.dueAt));
  if (plan.state !== "held" && dueAt < (plan.dueAt ?? Infinity)) await makePlanDueBy(tx, plan.seq, dueAt);
}

/**
 * Records how some of a plan's deliveries ended, in one receipt, with all that follows for the plan: its counts and
 * budgets, its canary, its next retry and its end. `plan` must have been read in this transaction.
 */
export async function moveDeliveries(tx: Transaction, acting: Acting, plan: PlanRow, moves: Move[]): Promise<void> {
  const at = acting.app.clock.now();
  const change = countChangeOf(plan, moves);
  const isOpen = isOpenPlan(plan.state);
  const isFinishing = isOpen && plan.open + (change.open ?? 0) === 0;
  if (isFinishing) await closePlan(tx, plan, at, { state: "finished" });
  await saveMoves(tx, plan.seq, moves);
  if (Object.values(change).some(Boolean)) await shiftCounts(tx, plan.seq, change);
  const receipt = { at, actor: acting.actor, contract: plan.contractId, plan: plan.id };
  // A report on a delivery that was settled before has its receipt in the event.
  const settled = moves.filter(({ from, to }) => from.state !== to.state);
  if (settled.length > 0 || isFinishing)
    await appendReceipt(tx, {
      ...receipt,
      kind: isFinishing ? "planFinished" : "deliveriesSettled",
      facts: { transport: plan.transport, ...positionsByState(settled), ...channelOf(plan) },
      records: settled.map(recordOf),
    });
  for (const state of ["failed", "outcomeUnknown"] as const) {
    if (plan[state] === 0 && change[state])
      await appendReceipt(tx, { ...receipt, kind: "planTroubled", facts: { state, ...channelOf(plan) } });
  }
  if (plan.kind === "thread") await followPosts(tx, acting, plan.seq, moves);
  else if (isOpen && !isFinishing) await followUp(tx, acting, plan, moves, change);
}
