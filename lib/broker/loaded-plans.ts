import type { PlanRow } from "@/lib/db/plans";
import type { App } from "@/lib/services/app";
import { messagesOf, type PlanMessages } from "@/lib/services/plans/messages";
import { loadStoredPlan, type StoredPlan } from "@/lib/services/plans/stored-plan";

export interface LoadedPlan {
  stored: StoredPlan;
  messages: PlanMessages;
}

/** By each plan's `seq`. */
export type LoadedPlans = Map<number, LoadedPlan | "erased" | "unreadable">;

async function loadPlan(app: App, plan: PlanRow): Promise<LoadedPlan | "erased" | "unreadable"> {
  try {
    const stored = await loadStoredPlan(app.db.read, plan);
    return stored ? { stored, messages: messagesOf(app, plan, stored) } : "erased";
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
