import { LRUCache } from "lru-cache";
import { DAY_MS } from "@/lib/base/duration";
import { oncePerRevision } from "./once-per-revision";
import { findPlanIn, findPlanBySeq, IS_OPEN_PLAN, type PlanRow } from "./plans";
import { fragment, listOf, raw, selectAll, selectOne, type Fragment } from "./sql";
import { isLive } from "./states";
import type { Sql, Store } from "./store";

const MOST_EARLIER_EDITIONS = 200;

/** Where a new plan stands among earlier ones. */
export interface EditionPlace {
  /** The edition that it joins, and a plan of it. */
  joined: { edition: number; plan: string } | null;
  /** Other editions with the same subject and body, whose recipients of the last 24 hours are skipped too. */
  twins: number[];
  /** The contract has admitted nothing with the same subject and body. */
  isContentNew: boolean;
}

type Twin = Pick<PlanRow, "id" | "kind"> & { edition: number; isOpen: number };

/**
 * The same content joins an edition for 24 hours from its first plan, and then starts another. Were each plan to
 * extend that time, a notice that is sent every day to somebody would never again reach anybody who had once had it.
 */
export async function placeInEdition(
  store: Store,
  plan: { contractId: string; editionKey: string; continues?: PlanRow },
  now: number,
): Promise<EditionPlace> {
  // Asked for as a range, so that only one index gives the order. PostgreSQL would otherwise walk a young table by time.
  const sameSince = (since: number, order: "ASC" | "DESC"): Promise<Twin | undefined> =>
    selectOne(
      store.sql,
      fragment`SELECT "id", "kind", "edition", CASE WHEN "closedAt" IS NULL THEN 1 ELSE 0 END AS "isOpen" FROM "Plan"
        WHERE "contractId" = ${plan.contractId} AND ("editionKey", "countedAt") > (${plan.editionKey}, ${since}) AND "editionKey" <= ${plan.editionKey}
          AND "edition" IS NOT NULL ORDER BY "editionKey" ${raw(order)}, "countedAt" ${raw(order)} LIMIT 1`,
    );
  const dayAgo = now - DAY_MS;
  const newest = await sameSince(Number.MIN_SAFE_INTEGER, "DESC");
  const explicit =
    plan.continues?.edition == null ? null : { edition: plan.continues.edition, plan: plan.continues.id };
  if (!newest) return { joined: explicit, twins: [], isContentNew: true };

  const recent = await sameSince(dayAgo, "ASC");
  const stillOpen = await selectAll<{ edition: number }>(
    store.sql,
    fragment`SELECT DISTINCT "edition" FROM "Plan" WHERE "contractId" = ${plan.contractId} AND ${IS_OPEN_PLAN} AND "countedAt" <= ${dayAgo} AND "editionKey" || '' = ${plan.editionKey}`,
  );
  const first = await findPlanBySeq(store, newest.edition);
  const isCurrent = (first?.countedAt ?? 0) > dayAgo || (newest.kind === "list" && newest.isOpen === 1);
  const joined = explicit ?? (isCurrent ? { edition: newest.edition, plan: newest.id } : null);
  const twins = new Set([...(recent ? [newest, recent] : []), ...stillOpen].map(({ edition }) => edition));
  return { joined, twins: [...twins].filter((edition) => edition !== joined?.edition), isContentNew: false };
}

/** An email cannot continue a thread, nor a thread an email. */
export async function findContinued(
  store: Store,
  contractId: string,
  id: string | undefined,
  isThread: boolean,
): Promise<PlanRow | undefined> {
  const row = id === undefined ? undefined : await findPlanIn(store, contractId, id);
  return (row?.kind === "thread") === isThread ? row : undefined;
}

export async function holdsSlot({ sql }: Store, edition: number, exceptSeq = -1): Promise<boolean> {
  return Boolean(
    await sql.get(
      `SELECT 1 AS "found" FROM "Plan" WHERE "edition" = ? AND "seq" <> ? AND "reserved" > 0 AND "isAnswer" = 0 LIMIT 1`,
      [edition, exceptSeq],
    ),
  );
}

/** Recipients that the other plans of a batch, or else of an edition, reached or still may. */
export async function editionRecipients(
  { sql }: Store,
  { contractId, edition, batch }: Pick<PlanRow, "contractId" | "edition" | "batch">,
  exceptSeq = -1,
): Promise<number> {
  const same =
    batch === null ? fragment`"edition" = ${edition}` : fragment`"contractId" = ${contractId} AND "batch" = ${batch}`;
  const row = await selectOne<{ total: number | null }>(
    sql,
    fragment`SELECT SUM("reserved") AS "total" FROM "Plan" WHERE ${same} AND "seq" <> ${exceptSeq}`,
  );
  return row?.total ?? 0;
}

type Earlier = Pick<PlanRow, "id" | "fingerprint">;

// Fingerprints are long, and a list's change only with its editions. The key names each plan and its content.
const knownEditions = new LRUCache<string, Earlier[]>({ max: 50 });
const EDITION_NAME = raw(`"seq" || ' ' || "id" || ' ' || SUBSTR("editionKey", 8, 16) AS "name"`);

/** The latest plans that reached anyone, or still may: a contract's list mail, its threads, or its mail to some people. */
export async function earlierEditions(
  { sql }: Store,
  contractId: string,
  exceptEdition: number | null,
  to: string[] | "list" | "thread",
): Promise<readonly Earlier[]> {
  const whose = Array.isArray(to)
    ? fragment`"seq" IN (SELECT "planSeq" FROM "Delivery" WHERE "address" IN (${listOf(to)}) AND "edition" IS NOT NULL AND ${isLive('"Delivery"')}) AND "contractId" || '' = ${contractId}`
    : fragment`"contractId" = ${contractId} AND "kind" = ${raw(`'${to}'`)}`;
  const latest = fragment`FROM "Plan" WHERE ${whose} AND "reserved" > 0 AND "edition" <> ${exceptEdition ?? -1} ORDER BY "seq" DESC LIMIT ${MOST_EARLIER_EDITIONS}`;
  if (Array.isArray(to)) return selectAll(sql, fragment`SELECT "id", "fingerprint" ${latest}`);
  return oncePerRevision(sql, latest, editionsIn);
}

async function editionsIn(sql: Sql, latest: Fragment): Promise<readonly Earlier[]> {
  const found = await selectOne<{ names: string | null }>(
    sql,
    fragment`SELECT STRING_AGG("name", ',') AS "names" FROM (SELECT ${EDITION_NAME} ${latest}) AS "named"`,
  );
  const known = found?.names ? knownEditions.get(found.names) : [];
  if (known) return known;
  const rows = await selectAll<Earlier & { name: string }>(
    sql,
    fragment`SELECT "id", "fingerprint", ${EDITION_NAME} ${latest}`,
  );
  knownEditions.set(rows.map(({ name }) => name).join(), rows);
  return rows;
}

/** The latest email to a list that was stopped after it had reached some of it, and before it had reached all. */
export function findStoppedOnList(
  { sql }: Store,
  contractId: string,
  list: string,
  since: number,
): Promise<PlanRow | undefined> {
  return selectOne(
    sql,
    fragment`SELECT * FROM "Plan" WHERE "contractId" = ${contractId} AND "state" IN ('cancelled', 'invalidated') AND "countedAt" > ${since}
      AND "list" = ${list} AND "reserved" > 0 AND "cancelled" > 0 ORDER BY "countedAt" DESC LIMIT 1`,
  );
}
