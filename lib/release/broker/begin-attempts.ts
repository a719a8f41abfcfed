import type { Contract } from "@/lib/contract/schema";
import { loadVersion } from "@/lib/db/contracts";
import { CANARY, findDeliveriesAt, saveMoves, type DeliveryRow, type Move } from "@/lib/db/deliveries";
import { listWaitingDeliveries } from "@/lib/db/due";
import { updatePlan, type PlanRow } from "@/lib/db/plans";
import { appendReceipt } from "@/lib/db/receipts";
import { countPlanAt } from "@/lib/db/usage";
import { expiryOf } from "@/lib/release/first-look";
import { moveDeliveries } from "@/lib/release/move-deliveries";
import { releaseTimeOf } from "@/lib/release/release-time";
import { COUNTING_STEP_MS, stopPlan } from "@/lib/release/stop-plans";
import { isWaitingDelivery } from "@/lib/verdict/states";
import { channelOf } from "@/lib/plans/thread-progress";
import { followPosts, nextPostOf } from "@/lib/release/threads/follow-posts";
import type { Attempt, Turn } from "./attempt";
import { allowedByBudgets, outlastWait, postponedOf, RECIPIENT_LIMIT_WAIT, type Wait } from "./limits";
import type { LoadedPlan } from "./loaded-plans";
import { barredOf, limitsPeople, PEOPLE_LIMIT_WAIT } from "./people-limits";
import { recheckPlan, recheckRecipients } from "./recheck";
import { setAsideOf } from "./set-aside";

/** Where one recipient has dropped out many may have, so that many are looked at in one go. */
const SWEEP_ROWS = 256;

async function nextInLine({ tx, now }: Turn, plan: PlanRow, limit: number): Promise<DeliveryRow[]> {
  if (plan.kind === "thread")
    return [await nextPostOf(tx, plan)].flatMap((post) => (post && isWaitingDelivery(post.state) ? post : []));
  if (plan.releaseAt !== null) return listWaitingDeliveries(tx, plan.seq, now, limit);
  return (await findDeliveriesAt(tx, plan.seq, [CANARY])).filter(({ state }) => isWaitingDelivery(state));
}

/** A due plan with its time of release, and the first who wait for it. No other plan's attempts can change these. */
export interface Waiting {
  contract: Contract;
  plan: PlanRow;
  line: DeliveryRow[];
}

/** Reads enough of a plan's line for `most` attempts. */
export async function readWaiting(turn: Turn, due: PlanRow, most: number): Promise<Waiting> {
  const version = await loadVersion(turn.tx, due.contractId, due.contractVersion);
  if (!version) throw new Error(`The plan ${due.id} names a version that does not exist.`);
  const { contract } = version;
  const plan = { ...due, releaseAt: releaseTimeOf(due, contract, turn.now) };
  return { contract, plan, line: await nextInLine(turn, plan, most + 1) };
}

async function droppedOf(turn: Turn, plan: PlanRow, deliveries: DeliveryRow[]): Promise<Move[]> {
  const rechecked = deliveries.length > 0 ? await recheckRecipients(turn, plan, deliveries) : [];
  return deliveries
    .map((from, index) => ({ from, to: rechecked[index] ?? from }))
    .filter(({ from, to }) => to !== from);
}

/** Skips or puts off those whom the limits on people stand against. False if they stand against none who is ready. */
async function applyPeopleLimits(
  turn: Turn,
  plan: PlanRow,
  ready: DeliveryRow[],
  barred: (deliveries: DeliveryRow[]) => Promise<Move[]>,
): Promise<boolean> {
  // A copy may be first in line, and goes only if the person in To does.
  if (ready.length === 0 || (plan.kind === "list" && (await barred(ready)).length === 0)) return false;
  const moves = await barred(await nextInLine(turn, plan, SWEEP_ROWS));
  const skipped = moves.filter(({ to }) => !isWaitingDelivery(to.state));
  if (skipped.length > 0) await moveDeliveries(turn.tx, turn.acting, plan, skipped);
  else if (moves.length > 0) await saveMoves(turn.tx, plan.seq, moves);
  return moves.length > 0;
}

async function recordAttempts(
  { tx, acting, now, brokerId, transport }: Turn,
  plan: PlanRow,
  deliveries: DeliveryRow[],
): Promise<DeliveryRow[]> {
  if (deliveries.length === 0) return [];
  const moves = deliveries.map((from): Move => {
    const countedAt = now - from.countedAt >= COUNTING_STEP_MS ? now : from.countedAt;
    return {
      from,
      to: {
        ...from,
        state: "attempting",
        attempts: from.attempts + 1,
        attemptedAt: now,
        attemptBy: brokerId,
        dueAt: 0,
        countedAt,
      },
    };
  });
  await saveMoves(tx, plan.seq, moves);
  if (now - plan.countedAt >= COUNTING_STEP_MS) await countPlanAt(tx, plan, now);
  const facts = {
    transport: transport.kind,
    positions: deliveries.map(({ position }) => position),
    ...channelOf(plan),
  };
  await appendReceipt(tx, {
    at: now,
    kind: "attemptsBegun",
    actor: acting.actor,
    contract: plan.contractId,
    plan: plan.id,
    facts,
  });
  return moves.map(({ to }) => to);
}

async function saveProgress({ tx }: Turn, before: PlanRow, after: PlanRow): Promise<void> {
  const changed = (["state", "releaseAt", "dueAt", "holdDetail", "notAfter"] as const).filter(
    (column) => before[column] !== after[column],
  );
  if (changed.length > 0)
    await updatePlan(tx, before.seq, Object.fromEntries(changed.map((column) => [column, after[column]])));
}

/**
 * Rechecks a due plan, and records up to `most` attempts. Where other plans are due too (`isContested`), it then goes
 * to the back of the line, so that a long list never keeps a single email waiting.
 */
export async function beginAttempts(
  turn: Turn,
  due: PlanRow,
  { stored, parcelOf, contract, plan, line }: LoadedPlan & Waiting,
  most: number,
  isContested: boolean,
): Promise<Attempt[]> {
  const { tx, acting, now } = turn;
  if (due.open === 0) return moveDeliveries(tx, acting, due, []).then(() => []);
  // Another hold may have stood in place of the one for this post, and have been lifted.
  if (due.kind === "thread" && due.failed + due.outcomeUnknown > 0)
    return followPosts(tx, acting, due.seq, []).then(() => []);

  async function waitForLimit({ until, reason }: Wait): Promise<Attempt[]> {
    const notAfter = await outlastWait(turn, plan, stored.plan, until);
    const expiresAt = expiryOf(stored.plan, contract, notAfter, stored.facts);
    const holdDetail =
      until < expiresAt ? reason : `${reason} This email will be too old to send before there is room.`;
    await saveProgress(turn, due, { ...plan, notAfter, dueAt: Math.min(until, expiresAt), holdDetail });
    return [];
  }

  const ruling = await recheckPlan(turn, plan, stored);
  if (ruling.kind === "stop") return stopPlan(tx, acting, plan, "invalidated", ruling.findings).then(() => []);
  if (ruling.kind === "limit") return waitForLimit(ruling);
  if (ruling.kind === "wait")
    return saveProgress(turn, due, { ...plan, dueAt: ruling.until, holdDetail: null }).then(() => []);

  const ready = line.slice(0, most).filter(({ dueAt }) => dueAt <= now);
  // Asked together, so that they share a round trip to PostgreSQL.
  const [dropped, postponed, allowed] = await Promise.all([
    droppedOf(turn, plan, ready),
    postponedOf(turn, plan, contract, ready),
    allowedByBudgets(turn, plan, contract, ready),
  ]);
  if (dropped.length > 0) {
    await moveDeliveries(tx, acting, due, await droppedOf(turn, plan, await nextInLine(turn, plan, SWEEP_ROWS)));
    return [];
  }

  if (postponed.length > 0) {
    await saveMoves(tx, plan.seq, await postponedOf(turn, plan, contract, await nextInLine(turn, plan, SWEEP_ROWS)));
    return [];
  }
  const isLimited = limitsPeople(contract, plan);
  if (
    isLimited &&
    (await applyPeopleLimits(turn, plan, ready, (rows) => barredOf(turn, plan, contract, stored.plan, rows)))
  )
    return [];
  if (setAsideOf(turn, plan, ready).length > 0) {
    await saveMoves(tx, plan.seq, setAsideOf(turn, plan, await nextInLine(turn, plan, SWEEP_ROWS)));
    return [];
  }
  // Only a limit on people gives a later time to a delivery that is still queued.
  if (line[0]?.state === "queued" && line[0].dueAt > now)
    return waitForLimit({ until: line[0].dueAt, reason: isLimited ? PEOPLE_LIMIT_WAIT : RECIPIENT_LIMIT_WAIT });
  if ("until" in allowed) return waitForLimit(allowed);

  const begun = await recordAttempts(turn, plan, allowed);
  const next = line[begun.length];
  const nextAt = next?.state === "queued" ? now : next?.dueAt;
  const dueAt =
    nextAt === undefined ? null : nextAt > now ? Math.min(nextAt, ruling.expiresAt) : isContested ? now : plan.dueAt;
  await saveProgress(turn, due, {
    ...plan,
    dueAt,
    holdDetail: null,
    state: plan.releaseAt === null ? plan.state : "releasing",
  });
  return begun.map((delivery, place) => ({
    planSeq: plan.seq,
    position: delivery.position,
    number: delivery.attempts,
    plan,
    delivery,
    parcelOf,
    lastTriedAt: allowed[place]?.attemptedAt ?? null,
  }));
}
