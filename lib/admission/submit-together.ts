import type { Actor } from "@/lib/auth/actor";
import { newId } from "@/lib/base/ids";
import type { Transaction } from "@/lib/db/store";
import type { App } from "@/lib/context/app";
import type { Examination, Submission } from "./examine-plan";
import type { Judgement } from "./judge-now";
import { viewJudgedPlan, type PlanView } from "@/lib/plans/plan-view";
import { recordPlan } from "./record-plan";
import { findEarlierTry, judgeExamined, readAheadFor, submit } from "./submit";

export interface BlockedEntry {
  index: number;
  plan: PlanView;
}

/** Thrown to undo the admission of the others. */
class SomeBlocked extends Error {
  constructor(readonly blocked: Map<number, Judgement>) {
    super();
  }
}

async function admitAll(tx: Transaction, all: readonly Examination[]): Promise<BlockedEntry[]> {
  const blocked = new Map<number, Judgement>();
  for (const [index, each] of all.entries()) {
    const examined = readAheadFor(tx, each);
    if (await findEarlierTry(tx, examined)) continue;
    const judged = await judgeExamined(tx, examined);
    if (judged.verdict.verdict === "admit") await recordPlan(tx, judged);
    else blocked.set(index, judged);
  }
  if (blocked.size > 0) throw new SomeBlocked(blocked);
  return [];
}

/** Each gets an id of its own, so that the one it came with stays free for another try. */
async function storeBlocked(tx: Transaction, { blocked }: SomeBlocked): Promise<BlockedEntry[]> {
  const stored: BlockedEntry[] = [];
  for (const [index, judged] of blocked) {
    const renamed = { ...judged, plan: { ...judged.plan, id: newId("blocked") } };
    stored.push({ index, plan: viewJudgedPlan(judged.actor, { ...renamed, row: await recordPlan(tx, renamed) }) });
  }
  return stored;
}

/**
 * Admits every plan or none, each counting against the limits of the next. Where any is blocked, only the blocked ones
 * are stored, and returned. The ids must be of the caller's own making: one that is stored already counts as admitted.
 */
export function submitTogether(app: App, actor: Actor, submissions: Submission[]): Promise<BlockedEntry[]> {
  return submit(app, actor, submissions, admitAll).catch((error: unknown) => {
    if (!(error instanceof SomeBlocked)) throw error;
    return app.db.write((tx) => storeBlocked(tx, error));
  });
}
