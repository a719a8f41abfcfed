import { setImmediate as nextTurn } from "node:timers/promises";
import { CHECKER } from "@/lib/base/checker";
import { sizeOf } from "@/lib/channels/open-message";
import type { PlanRow } from "@/lib/db/plans";
import type { App } from "@/lib/context/app";
import { currentVersion } from "@/lib/plans/current-version";
import { laneFor } from "@/lib/worker/in-worker";
import { examineContent } from "@/lib/plans/examine-content";
import { takeJustAdmitted } from "@/lib/plans/just-admitted";
import { loadStoredPlan, type StoredPlan } from "@/lib/plans/stored-plan";
import type { Finding } from "@/lib/verdict/finding";
import { parcelMaker, type ParcelMaker } from "./parcel";

export interface LoadedPlan {
  /** `faults` is what stands against the email itself. */
  stored: StoredPlan & { faults: Finding[] };
  parcelOf: ParcelMaker;
}

/** By each plan's `seq`. */
export type LoadedPlans = Map<number, LoadedPlan | "erased" | "unreadable">;

const ALTERED: Finding = {
  code: "UNREADABLE_CONTENT",
  clause: "artifact",
  message: "The stored email is no longer the one that was judged.",
  fix: "Submit it again under a new id, with this email's id in continues.",
};

/** Content is judged once, unless Ninelink has been upgraded to other rules while the email waited. */
async function faultsOf(app: App, { plan, email, isIntact, checker }: StoredPlan): Promise<Finding[]> {
  if (!(await isIntact())) return [ALTERED];
  if (checker === CHECKER) return [];
  const { contract } = await currentVersion(app.db.read, plan.contract.id);
  return (await examineContent(email, plan, contract)).report.findings;
}

async function loadPlan(app: App, plan: PlanRow): Promise<LoadedPlan | "erased" | "unreadable"> {
  try {
    const stored = takeJustAdmitted(plan) ?? (await loadStoredPlan(app.db.read, plan));
    if (!stored) return "erased";
    const faults = await faultsOf(app, stored);
    const parcelOf = parcelMaker(app, plan, stored);
    // SQLite answers without giving way, so several large emails would otherwise be one long stall.
    if (laneFor(sizeOf(stored.email)) === "slow") await nextTurn();
    return { stored: { ...stored, faults }, parcelOf };
  } catch (error) {
    app.log.error({ err: error, plan: plan.id }, "A stored email could not be read");
    return "unreadable";
  }
}

/** Reads the emails of the plans that are due, before the write lock is taken. Only those are kept in memory. */
export async function loadPlans(app: App, due: PlanRow[], before: LoadedPlans): Promise<LoadedPlans> {
  const loaded: LoadedPlans = new Map();
  for (const plan of due) {
    const known = before.get(plan.seq);
    loaded.set(plan.seq, typeof known === "object" ? known : await loadPlan(app, plan));
  }
  return loaded;
}
