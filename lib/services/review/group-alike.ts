import { setImmediate as yieldToOthers } from "node:timers/promises";
import { oncePerObject } from "@/lib/base/once-per-object";
import { similarities } from "@/lib/rules/novelty";
import type { ReviewablePlan } from "@/lib/db/reviews";

export type Group = [ReviewablePlan, ...ReviewablePlan[]];

const NEAR_IDENTICAL = 0.75;
const KEYS_OF_A_PLAN = 6;
const GROUPS_UNDER_A_KEY = 8;
const GROUPS_COMPARED = 3;
const PLANS_PER_TURN = 250;

/** The same array each time, so that its fingerprint is indexed once. */
const firstOf = oncePerObject((group: Group) => group.slice(0, 1));

/** Groups near-identical emails, oldest first. One with a warning, or under another version, never hides in a group. */
export async function groupAlike(plans: ReviewablePlan[]): Promise<Group[]> {
  const groups: Group[] = [];
  const groupsByKey = new Map<string, Group[]>();
  for (const [index, plan] of plans.toSorted((a, b) => a.seq - b.seq).entries()) {
    if (index % PLANS_PER_TURN === PLANS_PER_TURN - 1) await yieldToOthers();
    const keys = keysOf(plan);
    const alike = likeliest(keys.flatMap((key) => groupsByKey.get(key) ?? [])).find(
      (group) => (similarities(plan.fingerprint, firstOf(group))[0] ?? 0) >= NEAR_IDENTICAL,
    );
    if (alike) {
      alike.push(plan);
      continue;
    }
    const group: Group = [plan];
    groups.push(group);
    for (const key of keys) groupsByKey.set(key, [group, ...(groupsByKey.get(key) ?? [])].slice(0, GROUPS_UNDER_A_KEY));
  }
  return groups;
}

/** A fingerprint starts with its smallest 4-byte hashes, and near-identical emails almost always share one of them. */
function keysOf({ contractId, contractVersion, warnings, hasCloseCall, fingerprint }: ReviewablePlan): string[] {
  const hashes =
    Buffer.from(fingerprint, "base64url")
      .toString("hex", 0, 4 * KEYS_OF_A_PLAN)
      .match(/.{8}/g) ?? [];
  return hashes.map((hash) => `${contractId} ${contractVersion} ${warnings} ${hasCloseCall} ${hash}`);
}

/** The groups that turned up most often. */
function likeliest(found: Group[]): Group[] {
  const hits = new Map<Group, number>();
  for (const group of found) hits.set(group, (hits.get(group) ?? 0) + 1);
  return [...hits]
    .sort(([, a], [, b]) => b - a)
    .slice(0, GROUPS_COMPARED)
    .map(([group]) => group);
}
