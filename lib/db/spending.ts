import { MINUTE_MS, SECOND_MS } from "@/lib/base/duration";
import type { Period } from "@/lib/gate/schedule";
import type { DeliveryRow } from "./deliveries";
import type { Spending } from "./generated/sqlite/client";
import type { PlanRow } from "./plans";
import { allOf, execute, fragment, insertRows, listOf, selectAll, selectOne, type Fragment } from "./sql";
import { isNoAnswer } from "./states";
import type { Store, Transaction } from "./store";

/** Every time zone's midnight falls on a quarter of an hour. */
export const SLOT_MS = 15 * MINUTE_MS;

const floorTo = (spanMs: number, at: number): number => Math.floor(at / spanMs) * spanMs;

/** When a recipient was handed to the provider, unless the provider is known not to have taken the message. */
export function spentAt({ position, state, attemptedAt, uncertainSince }: DeliveryRow): number | null {
  const mayBeTaken = ["attempting", "providerAccepted", "outcomeUnknown"].includes(state) || uncertainSince !== null;
  return position > 0 && mayBeTaken ? attemptedAt : null;
}

/** Offers what was given back to the plans that have waited longest, of this contract and of any. */
async function wakeWaitingPlans({ sql }: Transaction, contractId: string, count: number): Promise<void> {
  const first = (whose: Fragment | false): Fragment =>
    fragment`SELECT "seq" FROM (SELECT "seq" FROM "Plan" WHERE "holdDetail" IS NOT NULL AND "holdCause" IS NULL AND ${allOf(whose)} ORDER BY "seq" + 0 LIMIT ${count}) AS "waiting"`;
  await execute(
    sql,
    fragment`UPDATE "Plan" SET "dueAt" = 0 WHERE "seq" IN (${first(fragment`"contractId" = ${contractId}`)} UNION ${first(false)})`,
  );
}

interface Tally {
  scope: SpendingScope;
  read: Promise<number>;
  spentSince: number;
}

/** Only this file spends, so a write need ask only once what a period has spent. */
const tallies = new WeakMap<Transaction, Map<string, Tally>>();

function isCountedIn({ contractId, period }: SpendingScope, row: Spending): boolean {
  const isInPeriod = row.startsAt >= floorTo(SECOND_MS, period.start) && row.startsAt < period.end;
  return row.spanMs === SECOND_MS && isInPeriod && (contractId ?? row.contractId) === row.contractId;
}

/** Counts one recipient at each instant of `spent`, and one fewer at each of `returned`. */
export async function recordSpending(
  tx: Transaction,
  contractId: string,
  spent: (number | null)[],
  returned: (number | null)[],
): Promise<void> {
  const rows = new Map<string, Spending>();
  function add(at: number | null, recipients: number): void {
    if (at === null) return;
    for (const spanMs of [SECOND_MS, SLOT_MS]) {
      const startsAt = floorTo(spanMs, at);
      const key = `${spanMs} ${startsAt}`;
      rows.set(key, { contractId, spanMs, startsAt, recipients: (rows.get(key)?.recipients ?? 0) + recipients });
    }
  }
  for (const at of spent) add(at, 1);
  for (const at of returned) add(at, -1);
  const changed = [...rows.values()].filter(({ recipients }) => recipients !== 0);
  await insertRows(
    tx.sql,
    "Spending",
    changed,
    `ON CONFLICT ("contractId", "spanMs", "startsAt") DO UPDATE SET "recipients" = "Spending"."recipients" + excluded."recipients"`,
  );
  for (const tally of tallies.get(tx)?.values() ?? [])
    for (const row of changed) if (isCountedIn(tally.scope, row)) tally.spentSince += row.recipients;
  const freed = returned.filter((at) => at !== null).length - spent.filter((at) => at !== null).length;
  if (freed > 0) await wakeWaitingPlans(tx, contractId, freed);
}

export interface SpendingScope {
  /** Left out for the budget over all contracts. */
  contractId?: string;
  period: Period;
}

const ofContract = ({ contractId }: SpendingScope): Fragment =>
  allOf(contractId !== undefined && fragment`"contractId" = ${contractId}`);

const spans = (scope: SpendingScope, spanMs: number, start: number, end: number): Fragment =>
  fragment`SELECT "spanMs", "startsAt", "recipients" FROM "Spending"
    WHERE ${ofContract(scope)} AND "spanMs" = ${spanMs} AND "startsAt" >= ${start} AND "startsAt" < ${end}`;

/** A period as seconds up to its first whole quarter of an hour, then quarters, then seconds again. */
function spansOver(scope: SpendingScope): Fragment {
  const [start, end] = [floorTo(SECOND_MS, scope.period.start), scope.period.end];
  const wholeStart = Math.min(floorTo(SLOT_MS, start + SLOT_MS - 1), end);
  const wholeEnd = Math.max(floorTo(SLOT_MS, end), wholeStart);
  return fragment`${spans(scope, SECOND_MS, start, wholeStart)} UNION ALL ${spans(scope, SLOT_MS, wholeStart, wholeEnd)}
    UNION ALL ${spans(scope, SECOND_MS, wholeEnd, end)}`;
}

/** Recipients handed over in the period, counting all of the second in which it starts. */
export async function recipientsSpent({ sql }: Store, scope: SpendingScope): Promise<number> {
  const row = await selectOne<{ spent: number | null }>(
    sql,
    fragment`SELECT SUM("recipients") AS "spent" FROM (${spansOver(scope)}) AS "spans"`,
  );
  return row?.spent ?? 0;
}

/** The same, for a write that asks again after each thing that it spends. */
export async function recipientsSpentSoFar(tx: Transaction, scope: SpendingScope): Promise<number> {
  const known = tallies.get(tx) ?? new Map<string, Tally>();
  const key = JSON.stringify(scope);
  const tally = known.get(key) ?? { scope, read: recipientsSpent(tx, scope), spentSince: 0 };
  tallies.set(tx, known.set(key, tally));
  return (await tally.read) + tally.spentSince;
}

/** The first instant at which `count` of the recipients that were spent have left the period. */
export async function spendingFreesAt({ sql }: Store, scope: SpendingScope, count: number): Promise<number> {
  const { end, rollingMs } = scope.period;
  if (rollingMs === null) return end;
  let freed = 0;
  async function search(among: Fragment): Promise<number> {
    const rows = await selectAll<Omit<Spending, "contractId">>(
      sql,
      fragment`SELECT "spanMs", "startsAt", SUM("recipients") AS "recipients" FROM (${among}) AS "spans" GROUP BY 1, 2 ORDER BY 2`,
    );
    for (const { spanMs, startsAt, recipients } of rows) {
      if (freed + recipients < count) freed += recipients;
      else if (spanMs === SLOT_MS) return search(spans(scope, SECOND_MS, startsAt, startsAt + SLOT_MS));
      else return startsAt + SECOND_MS - 1;
    }
    return end;
  }
  return (await search(spansOver(scope))) + rollingMs;
}

/** How many recipients wait in the list emails that started before this one and are due too. */
export async function recipientsAhead(
  { sql }: Store,
  scope: SpendingScope,
  { startAt, seq }: PlanRow,
  now: number,
): Promise<number> {
  const row = await selectOne<{ open: number | null }>(
    sql,
    fragment`SELECT SUM("open") AS "open" FROM "Plan" WHERE "dueAt" <= ${now} AND "kind" = 'list' AND ("startAt", "seq") < (${startAt}, ${seq})
      AND ${allOf(scope.contractId !== undefined && fragment`"contractId" || '' = ${scope.contractId}`)}`,
  );
  return row?.open ?? 0;
}

/** What other plans of the contract have tried to send to these people in the period, but for answers, latest first. */
export function attemptsTo(
  { sql }: Store,
  { seq, contractId }: PlanRow,
  addresses: string[],
  { start, end }: Period,
): Promise<DeliveryRow[]> {
  // `countedAt` is never more than a second behind the attempt.
  return selectAll(
    sql,
    fragment`SELECT * FROM "Delivery" WHERE "address" IN (${listOf(addresses)}) AND "countedAt" >= ${start - SECOND_MS}
      AND "contractId" = ${contractId} AND "planSeq" <> ${seq} AND "attemptedAt" >= ${start} AND "attemptedAt" < ${end}
      AND ${isNoAnswer('"Delivery"')} ORDER BY "attemptedAt" DESC`,
  );
}
