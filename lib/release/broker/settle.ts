import { CANARY, findDeliveriesAt, isErased, type DeliveryRow, type Move } from "@/lib/db/deliveries";
import { findPlanBySeq, listPlansBySeq, type PlanRow } from "@/lib/db/plans";
import { nextReceiptIndex } from "@/lib/db/receipts";
import { holdPlan, type Hold } from "@/lib/release/hold-plans";
import { mayBecomeAccepted, moveDeliveries } from "@/lib/release/move-deliveries";
import { suppress } from "@/lib/release/suppress";
import { isOpenPlan } from "@/lib/verdict/states";
import { afterOutcome } from "./after-outcome";
import type { EndedAttempt, Commit } from "./attempt";
import { holdRefused } from "./hold-refused";

/** An outcome can come late, after another process or a provider's event has settled its attempt. */
async function isNews({ tx }: Commit, delivery: DeliveryRow, { by, number, outcome }: EndedAttempt): Promise<boolean> {
  const isLatest = delivery.attemptBy === by && delivery.attempts === number;
  if (isLatest && delivery.state === "attempting") return true;
  if (outcome.kind === "accepted") return mayBecomeAccepted(tx, delivery);
  return isLatest && delivery.state === "outcomeUnknown" && outcome.kind !== "unknown";
}

function settled(
  { now, idempotencyMsOf }: Commit,
  plan: PlanRow,
  delivery: DeliveryRow,
  { outcome }: EndedAttempt,
): DeliveryRow {
  const next = afterOutcome(delivery, outcome, {
    now,
    isPlanOpen: isOpenPlan(plan.state),
    idempotencyMs: idempotencyMsOf(plan.connection),
  });
  // Nobody cancelled a finished plan, and a failure can still be retried.
  return plan.state === "finished" && next.state === "cancelled" ? { ...next, state: "failed" } : next;
}

const holdFor = ({ outcome: { kind, reply } }: EndedAttempt): Hold | undefined =>
  kind === "auth" || kind === "quota" ? { cause: kind, detail: reply } : undefined;

/** The attempts of one plan that have ended, with what is stored of them. */
interface Settling {
  plan: PlanRow | undefined;
  deliveries: DeliveryRow[];
  ends: EndedAttempt[];
}

/** Settling one plan can only make another due sooner, so all are read in one round trip to PostgreSQL. */
async function readSettling({ tx }: Commit, ends: EndedAttempt[]): Promise<Settling[]> {
  if (ends.length === 0) return [];
  const distinct = (key: "planSeq" | "position"): number[] => [...new Set(ends.map((end) => end[key]))];
  const seqs = distinct("planSeq");
  const [plans, deliveries] = await Promise.all([
    listPlansBySeq(tx, seqs),
    findDeliveriesAt(tx, seqs, distinct("position")),
    nextReceiptIndex(tx),
  ]);
  return seqs.map((seq) => ({
    plan: plans.find((plan) => plan.seq === seq),
    deliveries: deliveries.filter(({ planSeq }) => planSeq === seq),
    ends: ends.filter(({ planSeq }) => planSeq === seq),
  }));
}

async function settlePlan(turn: Commit, { plan, deliveries, ends }: Settling): Promise<void> {
  const { tx, acting } = turn;
  if (!plan) return;
  const moves: Move[] = [];
  const dead: string[] = [];
  let hold: Hold | undefined;
  for (const from of deliveries) {
    let to = from;
    for (const end of ends) {
      if (end.position !== from.position || !(await isNews(turn, to, end))) continue;
      to = settled(turn, plan, to, end);
      hold = holdFor(end) ?? hold;
      // A canary that is suppressed could not go again once its mailbox is made.
      const isDead = end.outcome.kind === "rejected" && end.outcome.speaksOf === "noMailbox";
      if (isDead && from.position !== CANARY && !isErased(from)) dead.push(from.address);
    }
    if (to !== from) moves.push({ from, to });
  }
  if (moves.length > 0) await moveDeliveries(tx, acting, plan, moves);
  if (dead.length > 0)
    await suppress(tx, acting, { addresses: dead, reason: "hard_bounce", contract: plan.contractId, plan: plan.id });
  const moved = hold && (await findPlanBySeq(tx, plan.seq));
  if (hold && moved && isOpenPlan(moved.state)) await holdPlan(tx, acting, moved, hold);
}

/** Records how attempts ended. Recording one twice changes nothing more. */
export async function settle(turn: Commit, ends: EndedAttempt[]): Promise<void> {
  for (const settling of await readSettling(turn, ends)) await settlePlan(turn, settling);
  for (const end of ends) {
    const hold = holdFor(end);
    if (hold && end.refusedBefore) await holdRefused(turn, end.refusedBefore, hold);
  }
}
