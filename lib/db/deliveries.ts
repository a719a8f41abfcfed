import type { Period } from "@/lib/gate/schedule";
import type { DeliveryState } from "@/lib/verdict/states";
import type { Delivery } from "./generated/sqlite/client";
import { IS_OPEN_PLAN, type PlanRow } from "./plans";
import { cancelPages } from "./queue-pages";
import { allOf, execute, fragment, listOf, raw, selectAll, selectOne, type Fragment } from "./sql";
import { recordSpending, spentAt } from "./spending";
import { isLive, isNoAnswer, isOpen, isWaiting } from "./states";
import type { Store, Transaction } from "./store";

export type DeliveryRow = Omit<Delivery, "state"> & { state: DeliveryState };

export const CANARY = 0;

/** A recipient's delivery, or else the canary's where that has the address. */
export function findDelivery({ sql }: Store, planSeq: number, address: string): Promise<DeliveryRow | undefined> {
  return sql.get(
    `SELECT * FROM "Delivery" WHERE "address" = ? AND "planSeq" + 0 = ? ORDER BY "position" DESC LIMIT 1`,
    [address, planSeq],
  );
}

/** Of several plans, each one's deliveries at all of the positions. */
export function findDeliveriesAt(
  { sql }: Store,
  planSeq: number | number[],
  positions: number[],
): Promise<DeliveryRow[]> {
  return selectAll(
    sql,
    fragment`SELECT * FROM "Delivery" WHERE "planSeq" IN (${listOf([planSeq].flat())}) AND "position" IN (${listOf(positions)})`,
  );
}

export interface DeliveryFilter {
  state?: DeliveryState;
  after?: Pick<DeliveryRow, "dueAt" | "position">;
  limit: number;
}

/** A plan's recipients, without the canary. */
export function listDeliveries(
  { sql }: Store,
  planSeq: number,
  { state, after, limit }: DeliveryFilter,
): Promise<DeliveryRow[]> {
  const { dueAt = 0, position = CANARY } = after ?? {};
  const rest = state
    ? fragment`"state" = ${state} AND ("dueAt", "position") > (${dueAt}, ${position}) AND "position" + 0 > 0 ORDER BY "dueAt", "position"`
    : fragment`"position" > ${position} ORDER BY "position"`;
  return selectAll(sql, fragment`SELECT * FROM "Delivery" WHERE "planSeq" = ${planSeq} AND ${rest} LIMIT ${limit}`);
}

const COLUMN_TYPES = {
  position: "INTEGER",
  state: "TEXT",
  countedAt: "DOUBLE PRECISION",
  dueAt: "DOUBLE PRECISION",
  attempts: "INTEGER",
  deferrals: "INTEGER",
  attemptedAt: "DOUBLE PRECISION",
  attemptBy: "TEXT",
  failureClass: "TEXT",
  reply: "TEXT",
  providerMessageId: "TEXT",
  uncertainSince: "DOUBLE PRECISION",
  report: "TEXT",
  hasComplained: "INTEGER",
} satisfies Partial<Record<keyof DeliveryRow, string>>;
const COLUMNS = Object.keys(COLUMN_TYPES) as (keyof typeof COLUMN_TYPES)[];

export interface Move {
  from: DeliveryRow;
  to: DeliveryRow;
}

/**
 * Writes the columns that changed, a row at a time on SQLite and in one round trip on PostgreSQL, and what that takes
 * from the budgets or gives back.
 */
export async function saveMoves(tx: Transaction, planSeq: number, moves: Move[]): Promise<void> {
  const { sql } = tx;
  const changed = COLUMNS.filter((column) => moves.some(({ from, to }) => from[column] !== to[column]));
  if (!moves[0] || changed.length === 0) return;
  const spent = (side: keyof Move): (number | null)[] => moves.map((move) => spentAt(move[side]));
  await recordSpending(tx, moves[0].to.contractId, spent("to"), spent("from"));
  const columns = [...changed, "position" as const];
  const rows = moves.map(({ to }) => columns.map((column) => to[column]));
  if (sql.dialect === "sqlite") {
    const update = `UPDATE "Delivery" SET "${changed.join('" = ?, "')}" = ? WHERE "position" = ? AND "planSeq" = ?`;
    for (const row of rows) await sql.run(update, [...row, planSeq]);
    return;
  }
  const tuple = `(${columns.map((column) => `CAST(? AS ${COLUMN_TYPES[column]})`).join(", ")})`;
  await sql.send(
    `UPDATE "Delivery" d SET ${changed.map((column) => `"${column}" = v."${column}"`).join(", ")}
     FROM (VALUES ${rows.map(() => tuple).join(", ")}) AS v("${columns.join('", "')}")
     WHERE d."planSeq" = ? AND d."position" = v."position" AND d."position" IN (${rows.map(() => "?").join(", ")})`,
    [...rows.flat(), planSeq, ...moves.map(({ to }) => to.position)],
  );
}

/**
 * Ends what is waiting, the canary included, and counts the recipients. One who may have been reached stays unknown.
 * Beyond the first page, deliveries are counted as cancelled now, and marked so later.
 */
export async function endWaitingDeliveries(
  tx: Transaction,
  planSeq: number,
): Promise<{ cancelled: number; outcomeUnknown: number }> {
  const end = (state: DeliveryState, condition: Fragment): Promise<number> =>
    execute(tx.sql, fragment`UPDATE "Delivery" SET "state" = ${state} WHERE "planSeq" = ${planSeq} AND ${condition}`);
  await end("cancelled", fragment`"position" = ${CANARY} AND ${isWaiting('"Delivery"')}`);
  const outcomeUnknown = await end("outcomeUnknown", raw(`"state" = 'retrying' AND "uncertainSince" IS NOT NULL`));
  const plan = await selectOne<Pick<PlanRow, "contractId" | "targeted" | "open"> & { attempting: number }>(
    tx.sql,
    fragment`SELECT "contractId", "targeted", "open",
      (SELECT COUNT(*) FROM "Delivery" WHERE "planSeq" = ${planSeq} AND "state" = 'attempting' AND "position" + 0 > 0) AS "attempting"
      FROM "Plan" WHERE "seq" = ${planSeq}`,
  );
  if (!plan) throw new Error(`No plan has seq ${planSeq}.`);
  await cancelPages(tx, { ...plan, seq: planSeq });
  return { outcomeUnknown, cancelled: plan.open - plan.attempting - outcomeUnknown };
}

/** Makes every idempotency key that a connection relies on count as expired. */
export async function expireKeys({ sql }: Transaction, connection: string): Promise<void> {
  await sql.run(
    `UPDATE "Delivery" SET "uncertainSince" = 0 WHERE "state" IN ('retrying', 'attempting') AND "uncertainSince" IS NOT NULL
     AND "planSeq" IN (SELECT "seq" FROM "Plan" WHERE ${IS_OPEN_PLAN.text} AND "connection" = ?)`,
    [connection],
  );
}

/** The other deliveries to the same person as the row in hand, where they were reached or still may be. */
const OTHERS = fragment`FROM "Delivery" o WHERE o."address" = "Delivery"."address" AND o."planSeq" <> "Delivery"."planSeq"
  AND o."position" + 0 > 0 AND ${isLive("o")}`;

/** Whether another plan of the edition has taken this recipient on. */
export async function isTakenOver({ sql }: Store, { planSeq, position }: DeliveryRow): Promise<boolean> {
  const taken = fragment`EXISTS (SELECT 1 ${OTHERS} AND o."edition" = "Delivery"."edition")`;
  return Boolean(
    await selectOne(
      sql,
      fragment`SELECT 1 AS "found" FROM "Delivery" WHERE "planSeq" = ${planSeq} AND "position" = ${position} AND ${taken}`,
    ),
  );
}

export interface Retryable {
  plan: Pick<PlanRow, "seq" | "editionKey" | "batch">;
  /** All of its recipients, unless given. */
  positions?: number[];
  perRecipient?: { limit: number; period: Period };
}

/** Failures, but for people who have been erased, have had the same email or batch since, or have reached their own limit. */
function retryable({ plan, positions, perRecipient }: Retryable): Fragment {
  const isSameEmail = fragment`o."edition" = "Delivery"."edition" OR (o."planSeq" > ${plan.seq} AND (SELECT "editionKey" FROM "Plan" WHERE "seq" = o."planSeq") = ${plan.editionKey})`;
  const isSameBatch = fragment`o."contractId" = "Delivery"."contractId" AND (SELECT "batch" FROM "Plan" WHERE "seq" = o."planSeq") = ${plan.batch}`;
  return allOf(
    plan.batch ? fragment`NOT EXISTS (SELECT 1 ${OTHERS} AND ${isSameBatch})` : null,
    fragment`"planSeq" = ${plan.seq} AND "state" = 'failed' AND "position" + 0 > 0 AND "address" LIKE '%@%'`,
    positions && fragment`"position" IN (${listOf(positions)})`,
    fragment`NOT EXISTS (SELECT 1 ${OTHERS} AND (${isSameEmail}))`,
    perRecipient &&
      fragment`(SELECT COUNT(*) ${OTHERS} AND o."contractId" = "Delivery"."contractId" AND ${isNoAnswer("o")} AND o."countedAt" < ${perRecipient.period.end}
        AND (o."countedAt" >= ${perRecipient.period.start} OR ${isOpen("o")})) < ${perRecipient.limit}`,
  );
}

export async function countRetryable({ sql }: Store, which: Retryable): Promise<number> {
  return (
    (
      await selectOne<{ count: number }>(
        sql,
        fragment`SELECT COUNT(*) AS "count" FROM "Delivery" WHERE ${retryable(which)}`,
      )
    )?.count ?? 0
  );
}

export function requeueRetryable({ sql }: Transaction, which: Retryable, now: number, dueAt = 0): Promise<number> {
  return execute(
    sql,
    fragment`UPDATE "Delivery" SET "state" = 'queued', "dueAt" = ${dueAt}, "deferrals" = 0, "countedAt" = ${now} WHERE ${retryable(which)}`,
  );
}

/** Settles a plan's unknown outcomes, or one of them, and returns how many there were. */
export async function resolveUnknownDeliveries(
  tx: Transaction,
  planSeq: number,
  position: number | undefined,
  to: Pick<DeliveryRow, "state" | "reply">,
): Promise<number> {
  const which = position === undefined ? raw(`"position" + 0 > 0`) : fragment`"position" = ${position}`;
  const rows = await selectAll<Pick<DeliveryRow, "contractId" | "attemptedAt">>(
    tx.sql,
    fragment`UPDATE "Delivery" SET "state" = ${to.state}, "reply" = ${to.reply}, "uncertainSince" = NULL WHERE "planSeq" = ${planSeq} AND "state" = 'outcomeUnknown' AND ${which}
      RETURNING "contractId", "attemptedAt"`,
  );
  if (rows[0] && to.state === "failed")
    await recordSpending(
      tx,
      rows[0].contractId,
      [],
      rows.map(({ attemptedAt }) => attemptedAt),
    );
  return rows.length;
}

/** What stands in place of an erased recipient. It is unique, as every address in an edition has to be. */
export const erasedAddress = ({ planSeq, position }: Pick<DeliveryRow, "planSeq" | "position">): string =>
  `erased:${planSeq}:${position}`;

export const isErased = (delivery: DeliveryRow): boolean => delivery.address === erasedAddress(delivery);

/** `state` and `report` are those of its canary. */
export interface HeldPlan extends Pick<PlanRow, "seq" | "open" | "kind"> {
  state: DeliveryState | null;
  report: string | null;
}

export function listHeldPlans({ sql }: Store, cause: string, connection?: string): Promise<HeldPlan[]> {
  return selectAll(
    sql,
    fragment`SELECT p."seq", p."open", p."kind", d."state", d."report" FROM "Plan" p
      LEFT JOIN "Delivery" d ON d."planSeq" = p."seq" AND d."position" = ${CANARY}
      WHERE p."state" = 'held' AND p."holdCause" = ${cause} AND p."connection" = COALESCE(${connection ?? null}, p."connection")`,
  );
}
