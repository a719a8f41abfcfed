import { latestAttestations } from "@/lib/db/attestations";
import { listConnections } from "@/lib/db/connections";
import { loadCurrentVersion, loadVersion } from "@/lib/db/contracts";
import { latestSuppressionSeq } from "@/lib/db/due";
import { findPauseOver } from "@/lib/db/pauses";
import type { Store, Transaction } from "@/lib/db/store";
import { findSuppressions } from "@/lib/db/suppressions";
import { directRecipients } from "@/lib/gate/plan";
import type { StoredPlan } from "@/lib/plans/stored-plan";
import { readDailyBudget, readSendRate } from "@/lib/release/limits";
import { findSweep } from "@/lib/release/plan-sweep";
import type { Lanes } from "./lanes";

function readsToRecheck(store: Store, { plan, facts }: StoredPlan): unknown[] {
  const [{ id }, addresses] = [plan.contract, directRecipients(plan)];
  return [
    typeof facts.approval === "object" && facts.approval && loadVersion(store, id, facts.approval.version),
    loadCurrentVersion(store, id),
    latestAttestations(store, id),
    findPauseOver(store, id),
    addresses.length > 0 && findSuppressions(store, addresses),
  ];
}

function readsToServe(store: Store, { connection, loaded }: Lanes): unknown[] {
  return [
    findSweep(store),
    readSendRate(store, connection),
    readDailyBudget(store),
    latestSuppressionSeq(store),
    ...[...loaded.values()].flatMap((email) => (typeof email === "object" ? readsToRecheck(store, email.stored) : [])),
  ];
}

/** What a turn will read that its own writes seldom change. */
export function readAheadOfTurn(tx: Transaction, ready: Lanes[]): void {
  tx.readAhead((store) => [listConnections(store), ...ready.flatMap((lanes) => readsToServe(store, lanes))]);
}
