import { assertContractAccess, type Actor } from "@/lib/auth/actor";
import { judgePlan } from "@/lib/gate/judge";
import type { Plan } from "@/lib/gate/plan";
import type { App } from "@/lib/services/app";
import type { Verdict } from "@/lib/verdict/verdict";
import { examinePlan } from "./examine-plan";
import { gatherFacts } from "./gather-facts";
import { readAhead } from "./read-ahead";
import { showVerdict } from "./show-verdict";

/** The verdict that the plan would get now. Nothing is stored. */
export async function checkPlan(app: App, actor: Actor, plan: Plan): Promise<Verdict> {
  assertContractAccess(actor, plan.contract.id);
  const { draft, early } = await readAhead(app, plan);
  const examination = await examinePlan(app, plan, draft, early);
  const { facts } = await gatherFacts(app.db.read, examination, app.clock.now());
  return showVerdict(
    judgePlan({ plan, draft, contract: examination.version.contract, facts }, examination.report),
    actor,
  );
}
