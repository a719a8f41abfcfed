import type { Actor } from "@/lib/auth/actor";
import type { PlanRow } from "@/lib/db/plans";
import type { App } from "@/lib/context/app";
import type { Submission } from "./examine-plan";
import { viewJudgedPlan, type PlanView } from "@/lib/plans/plan-view";
import { viewStoredPlan } from "@/lib/plans/read-plan";
import { recordPlan } from "./record-plan";
import { findEarlierTry, judgeExamined, readAheadFor, submit } from "./submit";
import { assertImpersonalIds } from "./impersonal-ids";

export interface SubmittedPlan {
  plan: PlanView;
  row: PlanRow;
  /** The id was already stored with this content, so nothing new will be sent. */
  isRepeat: boolean;
}

/** Judges a plan and stores it, admitted or blocked. */
export async function submitPlan(
  app: App,
  actor: Actor,
  plan: Submission["plan"],
  options: Omit<Submission, "plan">,
): Promise<SubmittedPlan> {
  const { row, judged } = await submit(app, actor, [{ plan, ...options }], async (tx, [only]) => {
    const examined = readAheadFor(tx, only);
    const earlier = await findEarlierTry(tx, examined);
    if (earlier) return { row: earlier };
    assertImpersonalIds(examined.plan);
    const judged = await judgeExamined(tx, examined);
    return { row: await recordPlan(tx, judged), judged };
  });
  const view = judged ? viewJudgedPlan(actor, { ...judged, row }) : await viewStoredPlan(app, actor, row);
  return { plan: view, row, isRepeat: !judged };
}
