import type { DeliveryRow } from "./deliveries";
import { IS_OPEN_PLAN, type PlanRow } from "./plans";
import { allOf, execute, fragment, listOf, raw, selectAll, send } from "./sql";
import type { Store, Transaction } from "./store";

export type PlanInLine = PlanRow & { dueAt: number };

/** One contract's plans that go out through one connection. */
export type Line = Pick<PlanRow, "contractId" | "connection">;

/** The plans that the broker must look at soonest, due or not, of one line or of all. */
export function listNextPlans({ sql }: Store, limit: number, line?: Line): Promise<PlanInLine[]> {
  const where = allOf(
    raw(`"dueAt" IS NOT NULL`),
    line && fragment`"contractId" = ${line.contractId} AND "connection" = ${line.connection}`,
  );
  return selectAll(sql, fragment`SELECT * FROM "Plan" WHERE ${where} ORDER BY "dueAt" LIMIT ${raw(String(limit))}`);
}

/** The contracts that have a plan in line for a connection, and when the first of each is due. */
export async function listLines({ sql }: Store, connection: string): Promise<(Line & { dueAt: number })[]> {
  const rows = await selectAll<{ id: string; dueAt: number | null }>(
    sql,
    fragment`SELECT c."id", (SELECT MIN("dueAt") FROM "Plan"
      WHERE "contractId" = c."id" AND "connection" = ${connection} AND "dueAt" IS NOT NULL) AS "dueAt" FROM "Contract" c`,
  );
  return rows.flatMap(({ id, dueAt }) => (dueAt === null ? [] : { contractId: id, connection, dueAt }));
}

export function listDueAmong({ sql }: Store, seqs: number[], now: number): Promise<PlanRow[]> {
  return selectAll(sql, fragment`SELECT * FROM "Plan" WHERE "seq" IN (${listOf(seqs)}) AND "dueAt" + 0 <= ${now}`);
}

/** Makes the broker look at every plan of a contract, or of all, that is neither held nor closed. */
export async function makePlansDue({ sql }: Transaction, contractId: string | undefined, now: number): Promise<void> {
  const where = allOf(
    raw(`"state" IN ('staged', 'releasing')`),
    contractId !== undefined && fragment`"contractId" = ${contractId}`,
  );
  await execute(sql, fragment`UPDATE "Plan" SET "dueAt" = ${now} WHERE ${where}`);
}

/** Makes the broker look at a plan by an instant, unless it is to look sooner. */
export async function makePlanDueBy({ sql }: Transaction, seq: number, at: number): Promise<void> {
  await send(sql, fragment`UPDATE "Plan" SET "dueAt" = ${at} WHERE "seq" = ${seq} AND COALESCE("dueAt" > ${at}, TRUE)`);
}

/** Makes due the retries of attempts that the clock has been set back behind. */
export async function makeLaterRetriesDue({ sql }: Transaction, now: number): Promise<void> {
  await execute(
    sql,
    fragment`UPDATE "Delivery" SET "dueAt" = ${now} WHERE "planSeq" IN (SELECT "seq" FROM "Plan" WHERE ${IS_OPEN_PLAN}) AND "state" = 'retrying' AND COALESCE("attemptedAt", "dueAt") > ${now}`,
  );
}

/** A plan's waiting recipients: retries that are due, then the queue in order, then the retry that is due next. */
export async function listWaitingDeliveries(
  { sql }: Store,
  planSeq: number,
  now: number,
  limit: number,
): Promise<DeliveryRow[]> {
  const first = (state: string): string =>
    `SELECT * FROM (SELECT * FROM "Delivery" WHERE "planSeq" = ? AND "state" = '${state}' AND "position" + 0 > 0 ORDER BY "dueAt", "position" LIMIT ${limit}) AS "${state}"`;
  const rows = await sql.all<DeliveryRow>(`${first("retrying")} UNION ALL ${first("queued")}`, [planSeq, planSeq]);
  const rank = ({ state, dueAt }: DeliveryRow): number => (dueAt > now ? dueAt : state === "retrying" ? 0 : 1);
  return rows.sort((one, other) => rank(one) - rank(other)).slice(0, limit);
}

/** Those of `addresses` who are on a list now. */
export async function stillListed({ sql }: Store, list: string, addresses: string[]): Promise<Set<string>> {
  const generation = fragment`SELECT "generation" FROM "Audience" WHERE "id" = ${list}`;
  const rows = await selectAll<{ address: string }>(
    sql,
    fragment`SELECT "address" FROM "AudienceMember" WHERE "generation" = (${generation}) AND "address" IN (${listOf(addresses)})`,
  );
  return new Set(rows.map(({ address }) => address));
}

export async function latestSuppressionSeq({ sql }: Store): Promise<number> {
  return (await sql.get<{ seq: number | null }>(`SELECT MAX("seq") AS "seq" FROM "Suppression"`))?.seq ?? 0;
}
