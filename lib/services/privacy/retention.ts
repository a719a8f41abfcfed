import { z } from "zod";
import { SYSTEM } from "@/lib/auth/actor";
import { DAY_MS } from "@/lib/base/duration";
import { toInstant } from "@/lib/base/fields";
import { clearDeliveryDetails } from "@/lib/db/erasure";
import { readReceiptRows, readWithRecords, type LoggedReceipt } from "@/lib/db/log";
import { findPlanBySeq } from "@/lib/db/plans";
import { appendReceipt } from "@/lib/db/receipts";
import { readSetting, writeSetting } from "@/lib/db/settings";
import type { Store, Transaction } from "@/lib/db/store";
import { leafOf } from "@/lib/ledger/export-format";
import type { App } from "@/lib/services/app";
import { isOpenPlan } from "@/lib/verdict/states";
import { eraseRecords, forgetPlanBody, purgeSearchIndexes } from "./erase-records";

const DAYS_KEY = "retentionDays";
const PROGRESS_KEY = "retentionProgress";
const RECEIPTS_PER_WRITE = 100;
const DELIVERIES_PER_WRITE = 2000;

/** What the team wrote or built, and other things rest on: it is neither an email nor a recipient's data. */
const isKeptKind = (kind: string): boolean => /^(contract|correction|fix|link|token)/.test(kind);

export const retentionDaysSchema = z.int().min(1).max(3660);

const progressSchema = z.object({
  /** The first receipt that has not been looked at. */
  next: z.number(),
  /** Plans that are past the period and not yet cleared, each with the first delivery still to clear. */
  plans: z.array(z.object({ seq: z.number(), position: z.number() })),
  /** Records erased since the last receipt that said so. */
  erased: z.number(),
});
type Progress = z.infer<typeof progressSchema>;

export async function readRetentionDays(store: Store): Promise<number | null> {
  return (await readSetting(store, DAYS_KEY, retentionDaysSchema)) ?? null;
}

export async function writeRetentionDays(tx: Transaction, days: number | null): Promise<void> {
  await writeSetting(tx, DAYS_KEY, days ?? undefined);
}

/** It stops at the first newer receipt, so that a clock which was once set back cannot erase anything early. */
async function nextOlderThan(store: Store, start: number, cutoff: number): Promise<LoggedReceipt[]> {
  const receipts = await readWithRecords(store, { start, end: start + RECEIPTS_PER_WRITE });
  const firstNewer = receipts.findIndex(({ line }) => Date.parse(leafOf(line).at) >= cutoff);
  return firstNewer < 0 ? receipts : receipts.slice(0, firstNewer);
}

async function expireReceipt(
  app: App,
  tx: Transaction,
  progress: Progress,
  { index, line, records }: LoggedReceipt,
): Promise<void> {
  if (await findPlanBySeq(tx, index)) progress.plans.push({ seq: index, position: 0 });
  else if (!isKeptKind(leafOf(line).kind)) progress.erased += await eraseRecords(app, tx, index, records);
  progress.next = index + 1;
}

/** An open plan still needs its body, so it waits until it has ended. Says whether anything could be done. */
async function expirePlans(app: App, tx: Transaction, progress: Progress): Promise<boolean> {
  let budget = DELIVERIES_PER_WRITE;
  for (const waiting of [...progress.plans]) {
    const plan = budget > 0 && (await findPlanBySeq(tx, waiting.seq));
    if (!plan || isOpenPlan(plan.state) || plan.open > 0) continue;
    const count = Math.min(budget, plan.targeted + 1 - waiting.position);
    await clearDeliveryDetails(tx, plan.seq, waiting.position, count);
    budget -= count;
    if ((waiting.position += count) <= plan.targeted) continue;
    await forgetPlanBody(tx, plan, plan.subject);
    progress.erased += await eraseRecords(app, tx, plan.seq, (await readReceiptRows(tx, plan.seq))?.records ?? []);
    progress.plans = progress.plans.filter((each) => each !== waiting);
  }
  return budget < DELIVERIES_PER_WRITE;
}

async function expireSome(app: App, tx: Transaction): Promise<"more" | "finished" | "idle"> {
  const days = await readRetentionDays(tx);
  if (days === null) return "idle";
  const at = app.clock.now();
  const cutoff = at - days * DAY_MS;
  const progress = (await readSetting(tx, PROGRESS_KEY, progressSchema)) ?? { next: 0, plans: [], erased: 0 };

  const hasClearedPlans = await expirePlans(app, tx, progress);
  const receipts = hasClearedPlans ? [] : await nextOlderThan(tx, progress.next, cutoff);
  for (const receipt of receipts) await expireReceipt(app, tx, progress, receipt);
  if (hasClearedPlans || receipts.length > 0) return writeSetting(tx, PROGRESS_KEY, progress).then(() => "more");
  if (progress.erased === 0) return "idle";

  await appendReceipt(tx, {
    at,
    kind: "recordsExpired",
    actor: SYSTEM,
    facts: { records: progress.erased, days, before: toInstant(cutoff) },
  });
  await writeSetting(tx, PROGRESS_KEY, { ...progress, erased: 0 });
  return "finished";
}

/** Erases some of what is older than the retention period, and says whether there is more. */
export async function applyRetention(app: App): Promise<boolean> {
  if ((await readRetentionDays(app.db.read)) === null) return false;
  const outcome = await app.db.write((tx) => expireSome(app, tx));
  if (outcome === "finished") await purgeSearchIndexes(app);
  return outcome === "more";
}
