import { rmSync } from "node:fs";
import { afterAll, beforeAll, expect, test } from "vitest";
import { scratchFolder } from "@/lib/server/testing/server-process";
import { openPlansOf } from "./contracts";
import { isOwedTo, listCopies } from "./copies";
import {
  countRetryable,
  findDelivery,
  isTakenOver,
  listDeliveries,
  resolveUnknownDeliveries,
  type DeliveryRow,
} from "./deliveries";
import { listDueAmong, listLines, listNextPlans, listWaitingDeliveries } from "./due";
import { earlierEditions, placeInEdition } from "./editions";
import {
  countAwaitingPerson,
  countEscalations,
  listAwaitingPerson,
  listContractsWithCleared,
  listDecided,
  wasStoppedBefore,
} from "./escalations";
import { findPlanAwaitingReports } from "./events";
import { contractsWithKind, lastHeldIn } from "./feed";
import { openDatabase } from "./open-database";
import type { PlanRow } from "./plans";
import { countQueue } from "./queue";
import { cancelPages } from "./queue-pages";
import { listReceiptLines } from "./receipt-search";
import { recipientsAhead, recordSpending } from "./spending";
import type { Database, Sql, SqlValue, Transaction } from "./store";
import { callOffDue, countWaiting, groupWaiting, listDueUnsent, listOpenByDigest, settleUnsentBy } from "./unsent";
import { groupFailures, groupUnknowns } from "./troubles";
import { acceptedBeside } from "./doubts";

// `+ 0` and `|| ''` hide a column from the planner, to keep it off an index that would visit far more rows.
// SQLite plans by the schema alone. PostgreSQL plans by its statistics, so empty tables would show nothing there.
const HINT = /\+ 0\b|\|\| ''|"dueAt" IS NOT NULL|"editionKey" <=/;

const dataFolder = scratchFolder();
let db: Database;
beforeAll(async () => void (db = await openDatabase({ dataFolder })));
afterAll(async () => {
  await db.close();
  rmSync(dataFolder, { recursive: true });
});

/** How the database would run the statements of `work` that have a hint. */
function planOf(work: (tx: Transaction) => Promise<unknown>) {
  return db.write(async (tx) => {
    const steps: { detail: string }[] = [];
    const explained =
      <Result>(run: (text: string, params?: readonly SqlValue[]) => Promise<Result>) =>
      async (text: string, params?: readonly SqlValue[]) => {
        if (HINT.test(text))
          steps.push(...(await tx.sql.all<{ detail: string }>(`EXPLAIN QUERY PLAN ${text}`, params)));
        return run(text, params);
      };
    const { all, get, run, send } = tx.sql;
    const sql = { ...tx.sql, all: explained(all), get: explained(get), run: explained(run), send: explained(send) };
    await work({ ...tx, sql: sql as Sql });
    return steps.map(({ detail }) => detail).join("\n");
  });
}

const [contractId, addresses, range] = ["notes", ["ada@people.example"], { start: 0, end: 9 }];
const plan = { seq: 1, contractId, edition: 1, editionKey: "key", startAt: 0, targeted: 1, list: null } as PlanRow;
const period = { start: 0, end: 9, rollingMs: null };
const twins = { joined: null, twins: [1], isContentNew: false };

const BY_STATE = /Delivery_planSeq_state_dueAt_position_idx/;
const BY_ADDRESS = /Delivery_address_countedAt_idx/;
const BY_EDITION = /Delivery_live_key/;
const BY_POSITION = /sqlite_autoindex_Delivery_1/;
const OPEN_PLANS = /Plan_contractId_state_\w+_idx/;
const AWAITING = /Plan_decideBy_idx/;
const ESCALATED = /Plan_escalated_idx/;
const UNSENT = /Plan_unsent_idx/;

test.each<[string, RegExp, (tx: Transaction) => Promise<unknown>]>([
  ["findDelivery", BY_ADDRESS, (tx) => findDelivery(tx, 1, "ada@people.example")],
  ["listDeliveries", BY_STATE, (tx) => listDeliveries(tx, 1, { state: "failed", limit: 9 })],
  ["listWaitingDeliveries", BY_STATE, (tx) => listWaitingDeliveries(tx, 1, 0, 9)],
  ["countRetryable", BY_STATE, (tx) => countRetryable(tx, { plan, perRecipient: { limit: 1, period } })],
  [
    "resolveUnknownDeliveries",
    BY_STATE,
    (tx) => resolveUnknownDeliveries(tx, 1, undefined, { state: "failed", reply: "" }),
  ],
  ["isTakenOver", BY_EDITION, (tx) => isTakenOver(tx, { planSeq: 1, position: 1 } as DeliveryRow)],
  [
    "countQueue",
    BY_EDITION,
    (tx) => countQueue(tx, { people: { addresses }, place: twins, heedsUnsubscribes: true, now: 0 }),
  ],
  ["cancelPages", BY_POSITION, (tx) => cancelPages(tx, plan)],
  [
    "listCopies",
    BY_ADDRESS,
    (tx) => listCopies(tx, { contractId, editionKey: "key", addresses, from: 0, until: 9, now: 0 }),
  ],
  ["earlierEditions", BY_ADDRESS, (tx) => earlierEditions(tx, contractId, null, addresses)],
  ["settleUnsentBy", BY_ADDRESS, (tx) => settleUnsentBy(tx, plan, addresses, true)],
  ["openPlansOf", OPEN_PLANS, (tx) => openPlansOf(tx, contractId, 9)],
  ["listOpenByDigest", OPEN_PLANS, (tx) => listOpenByDigest(tx, contractId, "stated", 9)],
  ["findPlanAwaitingReports", /Plan_countedAt_idx/, (tx) => findPlanAwaitingReports(tx, "email:default", 0, 0)],
  ["recipientsAhead", /Plan_dueAt_idx/, (tx) => recipientsAhead(tx, { contractId, period }, plan, 0)],
  ["recordSpending", /Plan_waiting_idx/, (tx) => recordSpending(tx, contractId, [], [0])],
  ["listLines", /Plan_line_idx/, (tx) => listLines(tx, "email:default")],
  ["listNextPlans", /Plan_line_idx/, (tx) => listNextPlans(tx, 9, { contractId, connection: "email:default" })],
  ["listDueAmong", /Plan USING (INTEGER PRIMARY KEY|INDEX sqlite_autoindex)/, (tx) => listDueAmong(tx, [1, 2], 0)],
  ["isOwedTo", UNSENT, (tx) => isOwedTo(tx, 1, addresses)],
  ["listDueUnsent", UNSENT, (tx) => listDueUnsent(tx, 9)],
  ["callOffDue", UNSENT, (tx) => callOffDue(tx, { contractId }, true)],
  ["countWaiting", UNSENT, (tx) => countWaiting(tx, { contractId })],
  ["groupWaiting", UNSENT, (tx) => groupWaiting(tx)],
  ["listAwaitingPerson", AWAITING, (tx) => listAwaitingPerson(tx, { contracts: [contractId], limit: 9 })],
  ["countAwaitingPerson", AWAITING, (tx) => countAwaitingPerson(tx, [contractId])],
  ["countEscalations", ESCALATED, (tx) => countEscalations(tx, [contractId], 0)],
  ["listDecided", ESCALATED, (tx) => listDecided(tx, contractId, 0, 9)],
  ["listContractsWithCleared", ESCALATED, (tx) => listContractsWithCleared(tx, null, 0, 9)],
  [
    "placeInEdition",
    /^SEARCH Plan USING INDEX Plan_contractId_editionKey_\w+ [^\n]*$/,
    (tx) => placeInEdition(tx, plan, 0),
  ],
  ["wasStoppedBefore", /Plan_contractId_editionKey_countedAt_idx/, (tx) => wasStoppedBefore(tx, plan)],
  ["groupFailures", /Plan_failed_idx/, (tx) => groupFailures(tx, [contractId], 0)],
  ["groupUnknowns", /Plan_unknown_idx/, (tx) => groupUnknowns(tx, [contractId])],
  ["lastHeldIn", /Receipt_planId_index_idx/, (tx) => lastHeldIn(tx, contractId, "a")],
  ["acceptedBeside", BY_POSITION, (tx) => acceptedBeside(tx, 1, 5)],
  ["contractsWithKind", /Receipt_kind_index_idx/, (tx) => contractsWithKind(tx, "planHeld", range)],
  [
    "listReceiptLines",
    /Receipt_planId_index_idx/,
    (tx) => listReceiptLines(tx, range, 9, { column: "planId", value: "a", contractId }),
  ],
])("%s goes by %s, and reads no whole table", async (_, index, work) => {
  const steps = await planOf(work);
  expect(steps).toMatch(index);
  expect(steps).not.toMatch(/^SCAN (Plan|Delivery|Receipt|[dop])$/m);
});
