import { DAY_MS, SECOND_MS } from "@/lib/base/duration";
import { counted } from "@/lib/base/text";
import type { Contract } from "@/lib/contract/schema";
import { CANARY, type DeliveryRow, type Move } from "@/lib/db/deliveries";
import type { PlanRow } from "@/lib/db/plans";
import { appendReceipt } from "@/lib/db/receipts";
import { attemptsTo, recipientsAhead, recipientsSpentSoFar, spendingFreesAt, spentAt } from "@/lib/db/spending";
import { spellPeriod } from "@/lib/contract/wording";
import type { Plan } from "@/lib/gate/plan";
import { periodAround } from "@/lib/gate/schedule";
import { readDailyBudget } from "@/lib/release/limits";
import type { Turn } from "./attempt";

// Admission reserves a share of each limit for the time at which a plan means to send. Pauses, holds, delays and
// retries move that time, so each attempt is also held to what has really been handed over.

/** How soon a plan that has let an earlier one go first looks again. */
export const GIVE_WAY_MS = 2 * SECOND_MS;

export const RECIPIENT_LIMIT_WAIT = "The remaining recipients have had as many emails as the contract allows for now.";

export interface Wait {
  until: number;
  reason: string;
}

interface Budget {
  name: string;
  recipients: number;
  per: string;
  contractId?: string;
}

async function budgetsOver({ tx }: Turn, { id, release }: Contract): Promise<Budget[]> {
  const daily = await readDailyBudget(tx);
  return [
    ...(release.budget ? [{ name: "The contract's budget", contractId: id, ...release.budget }] : []),
    ...(daily === null ? [] : [{ name: "The budget over all contracts", recipients: daily, per: "24h" }]),
  ];
}

/** The first of `ready` that every budget has room for, or the wait if that is none of them. */
export async function allowedByBudgets(
  turn: Turn,
  plan: PlanRow,
  contract: Contract,
  ready: DeliveryRow[],
): Promise<DeliveryRow[] | Wait> {
  const { tx, now } = turn;
  if (!ready[0] || ready[0].position === CANARY) return ready;
  let allowed = ready;
  for (const { name, recipients, per, contractId } of await budgetsOver(turn, contract)) {
    const scope = { contractId, period: periodAround(now, per, contract.cadence.timeZone) };
    const left = recipients - (await recipientsSpentSoFar(tx, scope));
    // Two lists that took turns at the last of a budget would both be left half sent.
    const ahead = plan.kind === "list" ? await recipientsAhead(tx, scope, plan, now) : 0;
    let room = left - ahead;
    // The repeat of an attempt whose answer was lost has been counted already.
    const beyond = allowed.findIndex((delivery) => (spentAt(delivery) ?? -Infinity) < scope.period.start && --room < 0);
    if (beyond > 0) allowed = allowed.slice(0, beyond);
    if (beyond !== 0) continue;
    const budget = `${name} is ${counted(recipients, "recipient")} ${spellPeriod(per)}`;
    if (left > 0) return { until: now + GIVE_WAY_MS, reason: `${budget}, and an earlier email goes first.` };
    const until = recipients === 0 ? Infinity : await spendingFreesAt(tx, scope, 1 - left);
    return { until, reason: `${budget}, and it is used up.` };
  }
  return allowed;
}

/** Puts off the deliveries to people who are at `cadence.maxPerRecipient`, each until there is room for it. */
export async function postponedOf(
  { tx, now }: Turn,
  plan: PlanRow,
  { cadence: { maxPerRecipient, per, timeZone } }: Contract,
  deliveries: DeliveryRow[],
): Promise<Move[]> {
  const due = deliveries.filter((row) => row.position !== CANARY && row.dueAt <= now && spentAt(row) === null);
  if (maxPerRecipient === undefined || !per || plan.isAnswer || plan.kind === "thread" || due.length === 0) return [];
  const period = periodAround(now, per, timeZone);
  const attempts = await attemptsTo(
    tx,
    plan,
    due.map(({ address }) => address),
    period,
  );
  return due.flatMap((from) => {
    const theirs = attempts.filter(({ address }) => address === from.address).map(spentAt);
    const mustLeave = theirs.filter((at) => at !== null)[maxPerRecipient - 1];
    if (mustLeave === undefined) return [];
    const dueAt = period.rollingMs === null ? period.end : mustLeave + period.rollingMs;
    return [{ from, to: { ...from, state: "queued", dueAt } }];
  });
}

/**
 * The deadline of a plan that must wait for a limit. One that the submitter set stands. The default one moves to a day
 * after the wait, so that the limit delays the email and does not end it.
 */
export async function outlastWait(
  { tx, acting, now }: Turn,
  plan: PlanRow,
  submitted: Pick<Plan, "notAfter">,
  until: number,
): Promise<number> {
  if (submitted.notAfter || until === Infinity || until + DAY_MS / 2 <= plan.notAfter) return plan.notAfter;
  const notAfter = until + DAY_MS;
  await appendReceipt(tx, {
    at: now,
    kind: "planDeferred",
    actor: acting.actor,
    contract: plan.contractId,
    plan: plan.id,
    facts: { until, notAfter },
  });
  return notAfter;
}
