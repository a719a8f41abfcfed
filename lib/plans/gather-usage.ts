import { z } from "zod";
import type { Contract } from "@/lib/contract/schema";
import { editionRecipients, holdsSlot } from "@/lib/db/editions";
import type { PlanRow } from "@/lib/db/plans";
import { readSetting } from "@/lib/db/settings";
import type { Store } from "@/lib/db/store";
import {
  batchHoldsSlot,
  countsIn,
  editionsUsed,
  recipientsFreeAt,
  recipientsUsed,
  type UsageScope,
} from "@/lib/db/usage";
import type { Usage, UsageFacts } from "@/lib/gate/facts";
import { periodAround } from "@/lib/gate/schedule";

/** The setting that holds the most recipients in any 24 hours, over all contracts. */
export const DAILY_BUDGET = "dailyBudget";
export const dailyBudgetSchema = z.int().min(0);

export interface UsageQuestion {
  contract: Contract;
  startAt: number;
  now: number;
  /** How many recipients the plan needs. */
  needs: number;
  edition: number | null;
  batch: string | null;
  isAnswer: boolean;
  /** The plan's own row, where it is judged again. */
  self?: PlanRow;
}

export function scopeOf(
  { contract, startAt, now }: Pick<UsageQuestion, "contract" | "startAt" | "now">,
  per: string,
): UsageScope {
  return { contractId: contract.id, period: periodAround(startAt, per, contract.cadence.timeZone), now };
}

async function budgetUsage(
  store: Store,
  scope: UsageScope,
  limit: number,
  { needs, self }: UsageQuestion,
): Promise<Usage> {
  const used = (await recipientsUsed(store, scope)) - (self && countsIn(self, scope) ? self.reserved : 0);
  const over = used + needs - limit;
  return { used, freesAt: over > 0 && needs <= limit ? await recipientsFreeAt(store, scope, over) : null };
}

/** What other plans have taken of each limit that applies. */
export async function gatherUsage(store: Store, question: UsageQuestion): Promise<UsageFacts> {
  const { contract, edition, batch, isAnswer, self } = question;
  const { cadence, release, cost } = contract;
  const usage: UsageFacts = {};
  if (cadence.maxEditions !== undefined && cadence.per && !isAnswer) {
    const scope = scopeOf(question, cadence.per);
    // An edition that has begun to reach people keeps its slot, however late it finishes.
    const hasSlot =
      (self && (self.state === "releasing" || self.reserved > self.open)) ||
      (batch === null
        ? edition !== null && (await holdsSlot(store, edition, self?.seq))
        : await batchHoldsSlot(store, scope, batch, self));
    if (!hasSlot) usage.editions = await editionsUsed(store, scope, cadence.maxEditions, question, self);
  }
  // A plan that has its reservation is not judged against others' again: the broker holds it to what was really sent.
  const isReserving = !self || question.needs > self.reserved;
  const [budget, limit] = await Promise.all([
    isReserving &&
      release.budget &&
      budgetUsage(store, scopeOf(question, release.budget.per), release.budget.recipients, question),
    isReserving ? readSetting(store, DAILY_BUDGET, dailyBudgetSchema) : undefined,
  ]);
  if (budget) usage.budget = budget;
  if (limit !== undefined) {
    usage.dailyBudget = {
      limit,
      ...(await budgetUsage(store, { ...scopeOf(question, "24h"), contractId: undefined }, limit, question)),
    };
  }
  if (cost.maxPerEdition !== undefined && (edition ?? batch) !== null)
    usage.editionRecipients = await editionRecipients(store, { contractId: contract.id, edition, batch }, self?.seq);
  return usage;
}
