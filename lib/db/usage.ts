import type { Usage } from "@/lib/gate/facts";
import type { Period } from "@/lib/gate/schedule";
import type { Counts } from "@/lib/verdict/states";
import { IS_OPEN_PLAN, updatePlan, type PlanRow } from "./plans";
import { SLOT_MS } from "./spending";
import { allOf, fragment, raw, selectAll, selectOne, type Fragment } from "./sql";
import type { Store, Transaction } from "./store";

const MOST_PLANS_TO_FREE = 2000;

const HAS_BEGUN = raw(`("state" = 'releasing' OR "reserved" > "open")`);

export const slotOf = (at: number): number => Math.floor(at / SLOT_MS) * SLOT_MS;

export async function addUsage(
  { sql }: Transaction,
  contractId: string,
  countedAt: number,
  reserved: number,
): Promise<void> {
  if (reserved === 0) return;
  await sql.send(
    `INSERT INTO "Usage" ("contractId", "startsAt", "reserved") VALUES (?, ?, ?)
     ON CONFLICT ("contractId", "startsAt") DO UPDATE SET "reserved" = "Usage"."reserved" + excluded."reserved"`,
    [contractId, slotOf(countedAt), reserved],
  );
}

const SHIFTED = [
  "open",
  "providerAccepted",
  "delivered",
  "bounced",
  "complained",
  "failed",
  "suppressed",
  "skipped",
  "cancelled",
  "outcomeUnknown",
] as const;
const SHIFT = `UPDATE "Plan" SET ${[...SHIFTED, "reserved"].map((column) => `"${column}" = "${column}" + ?`).join(", ")}
  WHERE "seq" = ?`;

/** Adds to a plan's counts, and gives back or takes the budget that this frees or needs. */
export async function shiftCounts(
  tx: Transaction,
  seq: number,
  change: Partial<Omit<Counts, "targeted">>,
): Promise<void> {
  const reserved = (change.open ?? 0) + (change.providerAccepted ?? 0) + (change.outcomeUnknown ?? 0);
  const params = [...SHIFTED.map((column) => change[column] ?? 0), reserved, seq];
  if (reserved === 0) return tx.sql.send(SHIFT, params);
  const plan = await tx.sql.get<Pick<PlanRow, "contractId" | "countedAt">>(
    `${SHIFT} RETURNING "contractId", "countedAt"`,
    params,
  );
  if (!plan) throw new Error(`No plan has seq ${seq}.`);
  await addUsage(tx, plan.contractId, plan.countedAt, reserved);
}

/**
 * Makes a plan count from a later instant, because it is sending then. Other `changes` share the update, since each
 * update writes the row's indexes again. `plan` must have been read in this transaction.
 */
export async function countPlanAt(
  tx: Transaction,
  plan: PlanRow,
  countedAt: number,
  changes?: Partial<PlanRow>,
): Promise<void> {
  if (countedAt <= plan.countedAt) return changes && updatePlan(tx, plan.seq, changes);
  await updatePlan(tx, plan.seq, { ...changes, countedAt });
  if (slotOf(countedAt) === slotOf(plan.countedAt)) return;
  await addUsage(tx, plan.contractId, plan.countedAt, -plan.reserved);
  await addUsage(tx, plan.contractId, countedAt, plan.reserved);
}

export interface UsageScope {
  /** Left out for the budget over all contracts. */
  contractId?: string;
  period: Period;
  now: number;
}

const ofContract = ({ contractId }: UsageScope): Fragment =>
  allOf(contractId !== undefined && fragment`"contractId" = ${contractId}`);

const between = (start: number, end: number): Fragment => fragment`"countedAt" >= ${start} AND "countedAt" < ${end}`;

/** A plan from an earlier period that is still open may yet send in this one. */
const carriedOver = ({ period, now }: UsageScope): Fragment =>
  fragment`${IS_OPEN_PLAN} AND "countedAt" < ${period.start <= now ? period.start : 0}`;

export function countsIn(plan: PlanRow, { period, now }: UsageScope): boolean {
  return (
    plan.countedAt < period.end && (plan.countedAt >= period.start || (plan.closedAt === null && period.start <= now))
  );
}

/** Recipients that plans in the period reached, or still may. */
export async function recipientsUsed({ sql }: Store, scope: UsageScope): Promise<number> {
  const { start, end } = scope.period;
  const wholeStart = Math.min(slotOf(start + SLOT_MS - 1), end);
  const wholeEnd = Math.max(slotOf(end), wholeStart);
  const plans = (condition: Fragment): Fragment =>
    fragment`(SELECT COALESCE(SUM("reserved"), 0) FROM "Plan" WHERE ${ofContract(scope)} AND ${condition})`;
  const slots = fragment`(SELECT COALESCE(SUM("reserved"), 0) FROM "Usage" WHERE ${ofContract(scope)} AND "startsAt" >= ${wholeStart} AND "startsAt" < ${wholeEnd})`;
  const row = await selectOne<{ used: number }>(
    sql,
    fragment`SELECT ${slots} + ${plans(between(start, wholeStart))} + ${plans(between(wholeEnd, end))} + ${plans(carriedOver(scope))} AS "used"`,
  );
  return row?.used ?? 0;
}

/** The first instant at which `needed` more recipients will fit than do now. */
export async function recipientsFreeAt({ sql }: Store, scope: UsageScope, needed: number): Promise<number> {
  const { start, end, rollingMs } = scope.period;
  if (rollingMs === null) return end;
  const plans = await selectAll<Pick<PlanRow, "countedAt" | "reserved">>(
    sql,
    fragment`SELECT "countedAt", "reserved" FROM "Plan" WHERE ${ofContract(scope)} AND ${between(start, end)} AND "reserved" > 0 ORDER BY "countedAt" LIMIT ${MOST_PLANS_TO_FREE}`,
  );
  let freed = 0;
  const last = plans.find(({ reserved }) => (freed += reserved) >= needed);
  return last ? last.countedAt + rollingMs : end;
}

/**
 * Editions in the period that reached anyone, or still may, apart from `own`. A batch is one, and an answer none. Against a plan that is already
 * admitted (`self`), only those count that have begun or start before it, so the earlier edition keeps its slot.
 */
export async function editionsUsed(
  { sql }: Store,
  scope: UsageScope,
  limit: number,
  own: Pick<PlanRow, "edition" | "batch">,
  self?: PlanRow,
): Promise<Usage> {
  const { start, end, rollingMs } = scope.period;
  const isAhead = allOf(self && fragment`${HAS_BEGUN} OR ("startAt", "seq") < (${self.startAt}, ${self.seq})`);
  const plans = (condition: Fragment): Fragment =>
    fragment`SELECT COALESCE('batch ' || "batch", CAST("edition" AS TEXT)) AS "name", "countedAt" FROM "Plan" WHERE ${ofContract(scope)} AND ${condition} AND ${isAhead}
      AND "reserved" > 0 AND "isAnswer" = 0 AND "edition" <> ${own.edition ?? -1} AND ("batch" IS NULL OR "batch" <> ${own.batch ?? ""})`;
  const editions = await selectAll<{ at: number }>(
    sql,
    fragment`SELECT MAX("countedAt") AS "at" FROM (${plans(between(start, end))} UNION ALL ${plans(carriedOver(scope))}) AS "counted" GROUP BY "name" ORDER BY "at" DESC`,
  );
  const mustLeave = editions[limit - 1];
  if (!mustLeave) return { used: editions.length, freesAt: null };
  return {
    used: editions.length,
    freesAt: rollingMs === null || mustLeave.at < start ? end : mustLeave.at + rollingMs,
  };
}

/** Whether a batch has its slot in the period. For a plan that is already admitted, only one that has begun does. */
export async function batchHoldsSlot(
  { sql }: Store,
  scope: UsageScope,
  batch: string,
  self?: PlanRow,
): Promise<boolean> {
  const { start, end } = scope.period;
  const where = allOf(ofContract(scope), between(start, end), self && HAS_BEGUN);
  const query = fragment`SELECT 1 AS "found" FROM "Plan" WHERE "batch" = ${batch} AND ${where} AND "reserved" > 0 AND "isAnswer" = 0
    ORDER BY "countedAt" DESC LIMIT 1`;
  return (await selectOne(sql, query)) !== undefined;
}
