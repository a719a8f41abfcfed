import type { EscalationState } from "@/lib/verdict/escalation";
import { OPEN_PLAN_STATES, type PlanState } from "@/lib/verdict/states";
import type { Plan } from "./generated/sqlite/client";
import { allOf, fragment, insertRows, listOf, literals, raw, selectAll, selectOne, send, type Fragment } from "./sql";
import type { Store, Transaction } from "./store";
import { idOfMatch, matchesText, orderOfSearch, type TextQuery } from "./text-index";

export interface PlanRow extends Plan {
  state: PlanState;
  kind: "list" | "direct" | "thread";
  digestSource: "stated" | "assumed";
  /** Ninelink is about to judge it again where it is `due`, or `asked` for by a founder. */
  unsent: "due" | "asked" | "waiting" | "carried" | "resubmitted" | "dropped" | null;
  unsentHold: "restore" | "downtime" | null;
  escalation: EscalationState | null;
}

export const IS_OPEN_PLAN = raw(`"state" IN (${literals(OPEN_PLAN_STATES)})`);

/** A thread that needs a founder is shown by itself, with its own ways out. */
export const IS_EMAIL = raw(`"kind" <> 'thread'`);

/** An attempt that was open when the plan stopped may have been its last recipient. */
export const IS_WAITING = raw(`"unsent" = 'waiting' AND "cancelled" > 0 AND ${IS_EMAIL.text}`);

export const SEQS_IN_DOUBT = raw(`SELECT "seq" FROM "Plan" WHERE "outcomeUnknown" > 0 AND ${IS_EMAIL.text}
  UNION SELECT "seq" FROM "Plan" WHERE "state" = 'held' AND "holdCause" = 'restore' AND ${IS_EMAIL.text}`);

export function findPlanIn({ sql }: Store, contractId: string, id: string): Promise<PlanRow | undefined> {
  return sql.get(`SELECT * FROM "Plan" WHERE "id" = ? AND "contractId" = ?`, [id, contractId]);
}

/** Each contract has at most one for each id. */
export function listPlansWithId({ sql }: Store, ...ids: string[]): Promise<PlanRow[]> {
  return selectAll(sql, fragment`SELECT * FROM "Plan" WHERE "id" IN (${listOf(ids)}) ORDER BY "id", "contractId"`);
}

export function findPlanBySeq({ sql }: Store, seq: number): Promise<PlanRow | undefined> {
  return sql.get(`SELECT * FROM "Plan" WHERE "seq" = ?`, [seq]);
}

export function listPlansBySeq({ sql }: Store, seqs: number[]): Promise<PlanRow[]> {
  return selectAll(sql, fragment`SELECT * FROM "Plan" WHERE "seq" IN (${listOf(seqs)})`);
}

/** The plans of one contract, of one connection, or with neither, all. */
export type PlanScope = Partial<Pick<PlanRow, "contractId" | "connection">>;

const under = ({ contractId, connection }: PlanScope): Fragment =>
  allOf(
    contractId !== undefined && fragment`"contractId" = ${contractId}`,
    connection !== undefined && fragment`"connection" = ${connection}`,
  );

/** The open plans of one contract, or of all. */
export function listOpenPlans({ sql }: Store, contractId?: string): Promise<PlanRow[]> {
  return selectAll(sql, fragment`SELECT * FROM "Plan" WHERE ${allOf(IS_OPEN_PLAN, under({ contractId }))}`);
}

export async function countOpenPlans({ sql }: Store, scope: PlanScope = {}): Promise<number> {
  const query = fragment`SELECT COUNT(*) AS "count" FROM "Plan" WHERE ${allOf(IS_OPEN_PLAN, under(scope))}`;
  return (await selectOne<{ count: number }>(sql, query))?.count ?? 0;
}

/** Oldest first. Each state is read by itself, since only then does an index give the order. */
export async function listOpenPlansAfter(
  { sql }: Store,
  scope: PlanScope,
  seq: number,
  limit: number,
): Promise<PlanRow[]> {
  const plans: PlanRow[] = [];
  for (const state of OPEN_PLAN_STATES) {
    const where = allOf(under(scope), fragment`"state" = ${state} AND "seq" > ${seq}`);
    plans.push(
      ...(await selectAll<PlanRow>(sql, fragment`SELECT * FROM "Plan" WHERE ${where} ORDER BY "seq" LIMIT ${limit}`)),
    );
  }
  return plans.sort((one, other) => one.seq - other.seq).slice(0, limit);
}

const BLANK_PLAN = {
  list: null,
  edition: null,
  batch: null,
  releaseAt: null,
  dueAt: null,
  closedAt: null,
  capability: null,
  transport: null,
  holdCause: null,
  holdDetail: null,
  stopFindings: null,
  escalation: null,
  decideBy: null,
  unsent: null,
  unsentHold: null,
  carriedTo: null,
  carriedFrom: null,
  thread: null,
  visitAt: null,
  mayPassRates: 0,
  inQuestion: 0,
  reserved: 0,
  targeted: 0,
  open: 0,
  providerAccepted: 0,
  delivered: 0,
  bounced: 0,
  complained: 0,
  failed: 0,
  suppressed: 0,
  skipped: 0,
  cancelled: 0,
  outcomeUnknown: 0,
} satisfies Partial<PlanRow>;

export type NewPlan = Omit<PlanRow, keyof typeof BLANK_PLAN> & Partial<PlanRow>;

/** It writes every column, so the row is known without waiting for the database to give it back. */
export async function insertPlan({ sql }: Transaction, given: NewPlan): Promise<PlanRow> {
  const row = { ...BLANK_PLAN, ...given };
  await insertRows(sql, "Plan", [row]);
  return row;
}

/** Counts and `countedAt` change only through lib/db/usage.ts, which keeps the budgets in step. */
export async function updatePlan({ sql }: Transaction, seq: number, changes: Partial<PlanRow>): Promise<void> {
  const assignments = {
    text: Object.keys(changes)
      .map((column) => `"${column}" = ?`)
      .join(", "),
    params: Object.values(changes),
  };
  await send(sql, fragment`UPDATE "Plan" SET ${assignments} WHERE "seq" = ${seq}`);
}

export interface PlanFilter {
  contracts?: string[];
  state?: PlanState;
  verdict?: string;
  unsent?: "waiting";
  /** Only those that have a recipient in this state. A restore leaves the outcome of all who waited unknown. */
  having?: "failed" | "outcomeUnknown";
  submitterId?: string;
  text?: TextQuery;
  /** Only those that were admitted for all of these addresses, or blocked on their way to a list that has them now. */
  recipients?: string[];
  /** The lowest `seq`. */
  start?: number;
  before?: number;
  limit: number;
}

const seqsMeantFor = (address: string): Fragment =>
  fragment`SELECT "planSeq" FROM "Delivery" WHERE "address" = ${address}
    UNION ALL SELECT "seq" FROM "Plan" WHERE "state" = 'blocked' AND "list" IN (
      SELECT a."id" FROM "Audience" a
      WHERE EXISTS (SELECT 1 FROM "AudienceMember" m WHERE m."generation" = a."generation" AND m."address" = ${address})
    )`;

/** Newest first. */
export async function listPlans(
  { sql }: Store,
  { contracts, state, verdict, unsent, having, submitterId, text, recipients = [], start, before, limit }: PlanFilter,
): Promise<PlanRow[]> {
  // Led by the text index, a search for a common word stops as soon as it has a page.
  const order = text === undefined ? raw(`p."seq"`) : await orderOfSearch(sql, "PlanText", text);
  const source = raw(text === undefined ? `"Plan" p` : `"PlanText" CROSS JOIN "Plan" p`);
  const seq = text === undefined ? order : idOfMatch(sql, "PlanText");
  const where = allOf(
    text !== undefined && fragment`${await matchesText(sql, "PlanText", text)} AND p."seq" = "PlanText".rowid`,
    contracts && fragment`p."contractId" IN (${listOf(contracts)})`,
    state && fragment`p."state" = ${state}`,
    verdict !== undefined && raw(`p."state" ${verdict === "block" ? "=" : "<>"} 'blocked'`),
    unsent && fragment`${seq} IN (SELECT "seq" FROM "Plan" WHERE ${IS_WAITING})`,
    having === "failed" && fragment`${seq} IN (SELECT "seq" FROM "Plan" WHERE "failed" > 0)`,
    having === "outcomeUnknown" && fragment`${seq} IN (${SEQS_IN_DOUBT})`,
    submitterId !== undefined && fragment`p."submitterId" = ${submitterId}`,
    ...recipients.map((address) => fragment`${seq} IN (${seqsMeantFor(address)})`),
    // FTS5 narrows by a bound only when it is an integer, and SQLite's driver binds numbers as floats.
    start !== undefined && fragment`${order} >= CAST(${start} AS INTEGER)`,
    before !== undefined && fragment`${order} < CAST(${before} AS INTEGER)`,
    // Open plans are the newest, so a search among them need not read the whole index.
    text !== undefined &&
      state &&
      fragment`${order} >= COALESCE((SELECT MIN("seq") FROM "Plan" WHERE "state" = ${state}), 2147483647)`,
  );
  return selectAll(sql, fragment`SELECT p.* FROM ${source} WHERE ${where} ORDER BY ${order} DESC LIMIT ${limit}`);
}
