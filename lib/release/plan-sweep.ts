import { z } from "zod";
import { SYSTEM } from "@/lib/auth/actor";
import { ROLES } from "@/lib/base/roles";
import type { App } from "@/lib/context/app";
import { listOpenPlansAfter, type PlanRow, type PlanScope } from "@/lib/db/plans";
import { PAGE_ROWS } from "@/lib/db/queue-pages";
import { readSetting, writeSetting } from "@/lib/db/settings";
import type { Store, Transaction } from "@/lib/db/store";
import { findingSchema } from "@/lib/verdict/finding";
import { HOLD_CAUSES } from "@/lib/verdict/holds";
import { holdPlan, liftCorrectionHold, resumeFromOutage } from "./hold-plans";
import { stopPlan, type Acting } from "./stop-plans";

// One change to thousands of open plans would hold up Pause and Stop for seconds. So the write that decides it changes
// the first page of them and stores a sweep, and each further page is a write of its own. Until the last, no attempt
// begins, no plan that the sweep would cover is admitted, and no other sweep starts.

export const PAGE_PLANS = 50;
const PAGE_DELIVERIES = 2 * PAGE_ROWS;
const SWEEP = "planSweep";

const changeSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("invalidate"), finding: findingSchema, judgeAgain: z.enum(["all", "assumed", "none"]) }),
  z.object({ kind: z.literal("hold"), cause: z.enum(HOLD_CAUSES), detail: z.string().optional() }),
  z.object({ kind: z.literal("holdForDowntime"), submittedBy: z.number() }),
  z.object({ kind: z.literal("liftCorrectionHold") }),
  z.object({ kind: z.literal("resume"), cause: z.enum(HOLD_CAUSES) }),
]);
type Change = z.infer<typeof changeSchema>;

const sweepSchema = z.object({
  change: changeSchema,
  /** Every contract, if left out. */
  contractId: z.string().optional(),
  /** Every connection, if left out. */
  connection: z.string().optional(),
  actor: z.object({ id: z.string(), name: z.string(), role: z.enum([...ROLES, SYSTEM.role]) }),
  /** The `seq` of the last plan that it has reached. */
  after: z.number(),
});
type Sweep = z.infer<typeof sweepSchema>;

export const findSweep = (store: Store): Promise<Sweep | undefined> => readSetting(store, SWEEP, sweepSchema);

export async function isBeingSwept(store: Store, contractId: string): Promise<boolean> {
  const sweep = await findSweep(store);
  return sweep !== undefined && (sweep.contractId ?? contractId) === contractId;
}

async function changePlan(tx: Transaction, acting: Acting, plan: PlanRow, change: Change): Promise<void> {
  switch (change.kind) {
    case "invalidate": {
      const isDue = change.judgeAgain === "all" || change.judgeAgain === plan.digestSource;
      return stopPlan(tx, acting, plan, "invalidated", [change.finding], isDue ? "due" : "waiting");
    }
    case "hold":
      return holdPlan(tx, acting, plan, change);
    case "holdForDowntime":
      if (plan.submittedAt > change.submittedBy && plan.carriedFrom === null) return;
      return holdPlan(tx, acting, plan, { cause: "downtime" });
    case "liftCorrectionHold":
      return liftCorrectionHold(tx, acting, plan);
    case "resume":
      return resumeFromOutage(tx, acting, plan, change.cause);
  }
}

async function sweepPage(tx: Transaction, app: App, sweep: Sweep): Promise<void> {
  const acting = { app, actor: { ...sweep.actor, contracts: null } };
  let [plans, deliveries, after] = [0, 0, sweep.after];
  for (const plan of await listOpenPlansAfter(tx, sweep, after, PAGE_PLANS + 1)) {
    if (plans === PAGE_PLANS || deliveries >= PAGE_DELIVERIES) return writeSetting(tx, SWEEP, { ...sweep, after });
    await changePlan(tx, acting, plan, sweep.change);
    plans += 1;
    deliveries += Math.min(plan.targeted, PAGE_ROWS);
    after = plan.seq;
  }
  await writeSetting(tx, SWEEP, undefined);
}

/** False if no sweep was under way. */
export async function sweepNextPage(tx: Transaction, app: App): Promise<boolean> {
  const sweep = await findSweep(tx);
  if (sweep) await sweepPage(tx, app, sweep);
  return sweep !== undefined;
}

/**
 * Changes the open plans within a scope. Call it within `writeBetweenSweeps`: anywhere else, it has to
 * finish an earlier sweep in this one write.
 */
export async function sweepOpenPlans(
  tx: Transaction,
  { app, actor: { id, name, role } }: Acting,
  scope: PlanScope,
  change: Change,
): Promise<void> {
  while (await sweepNextPage(tx, app));
  await sweepPage(tx, app, { ...scope, change, actor: { id, name, role }, after: -1 });
}

/** True if there may be more. */
export async function workOnSweep(app: App): Promise<boolean> {
  return (await findSweep(app.db.read)) !== undefined && app.db.write((tx) => sweepNextPage(tx, app));
}

export async function catchUpOnSweep(app: App): Promise<void> {
  while (await workOnSweep(app));
}

/** A write that may start a sweep, or that must not see half of one. It resolves once its own sweep is done. */
export async function writeBetweenSweeps<Result>(
  app: App,
  work: (tx: Transaction) => Promise<Result>,
): Promise<Result> {
  let done: { result: Result } | undefined;
  while (!done)
    done = await app.db.write(async (tx) => ((await sweepNextPage(tx, app)) ? undefined : { result: await work(tx) }));
  // The change stands whatever happens now, and a worker sweeps any plans that are left.
  await catchUpOnSweep(app).catch((error: unknown) => app.log.error({ err: error }, "Open plans were not all changed"));
  return done.result;
}
