import { setImmediate as yieldToOthers } from "node:timers/promises";
import { similarity } from "@/lib/checks/novelty";
import type { ReviewablePlan } from "@/lib/db/reviews";

export type Group = [ReviewablePlan, ...ReviewablePlan[]];

const NEAR_IDENTICAL = 0.75;
/** An email is compared with only the groups that grew last, which keeps the work linear. */
const GROUPS_COMPARED = 50;
const PLANS_PER_TURN = 50;

/** Groups near-identical emails, oldest first. One with a warning, or under another version, never hides in a group. */
export async function groupAlike(plans: ReviewablePlan[]): Promise<Group[]> {
  const groups: Group[] = [];
  const recentByKind = new Map<string, Group[]>();
  for (const [index, plan] of plans.toSorted((a, b) => a.seq - b.seq).entries()) {
    if (index % PLANS_PER_TURN === PLANS_PER_TURN - 1) await yieldToOthers();
    const kind = `${plan.contractId} ${plan.contractVersion} ${plan.warnings}`;
    const recent = recentByKind.get(kind) ?? [];
    const alike = recent.find(([first]) => similarity(first.fingerprint, plan.fingerprint) >= NEAR_IDENTICAL);
    const group: Group = alike ?? [plan];
    if (alike) alike.push(plan);
    else groups.push(group);
    recentByKind.set(kind, [group, ...recent.filter((other) => other !== group)].slice(0, GROUPS_COMPARED));
  }
  return groups;
}
