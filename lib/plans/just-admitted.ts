import { LRUCache } from "lru-cache";
import { SECOND_MS } from "@/lib/base/duration";
import { sizeOf } from "@/lib/channels/open-message";
import type { PlanRow } from "@/lib/db/plans";
import type { StoredPlan } from "./stored-plan";

/** By each plan's envelope, whose random seed tells it from the plans of any other database. */
const waiting = new LRUCache<string, StoredPlan>({
  ttl: 2 * SECOND_MS,
  ttlAutopurge: true,
  maxSize: 4_000_000,
  sizeCalculation: ({ email }) => sizeOf(email),
});

/** Spares this process's broker reading back, parsing and verifying an email that was judged a moment ago. */
export function handToBroker(row: PlanRow, stored: StoredPlan): void {
  waiting.set(row.envelope, stored);
}

export function takeJustAdmitted({ envelope }: PlanRow): StoredPlan | undefined {
  const stored = waiting.get(envelope);
  waiting.delete(envelope);
  return stored;
}
