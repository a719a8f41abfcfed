import type { Actor } from "@/lib/auth/actor";
import { Refusal } from "@/lib/base/refusal";
import { findPlanIn, type PlanRow } from "@/lib/db/plans";
import { carryOutPages, findNextPage } from "@/lib/db/queue-pages";
import type { Transaction } from "@/lib/db/store";
import type { App } from "@/lib/context/app";
import { catchUpOnSweep, isBeingSwept } from "@/lib/release/plan-sweep";
import { withCountAhead } from "./count-ahead";
import { currentVersion } from "@/lib/plans/current-version";
import { allowedList, examinePlan, type Examination, type Submission } from "./examine-plan";
import { judgeNow, likelyReadsToJudge, type Judgement } from "./judge-now";
import { digestOfSubmission, likelyReadsToRecord, searchWordsOf } from "./record-plan";

const MOST_TRIES = 3;

/** The contract or the list has changed since the examination, or its open plans are changing, so it has to be done again. */
class Overtaken extends Error {}

/** Fixes the instant of judgement, and asks in one round trip for all that admitting a plan is likely to read. */
export function readAheadFor(tx: Transaction, examined: Examination): Examination {
  const { app, plan } = examined;
  const [contractId, now] = [plan.contract.id, app.clock.now()];
  tx.readAhead((store) => [
    findPlanIn(store, contractId, plan.id),
    currentVersion(store, contractId),
    isBeingSwept(store, contractId),
    findNextPage(store, { contractId }),
    ...likelyReadsToJudge(store, examined, now),
    ...likelyReadsToRecord(store, examined),
  ]);
  return { ...examined, now };
}

/** The plan that an earlier try stored. Its id is its idempotency key, whichever way it came in. */
export async function findEarlierTry(tx: Transaction, examined: Examination): Promise<PlanRow | undefined> {
  const earlier = await findPlanIn(tx, examined.plan.contract.id, examined.plan.id);
  if (!earlier || earlier.submissionDigest === digestOfSubmission(examined)) return earlier;
  throw new Refusal(
    "CONFLICT",
    `The id ${earlier.id} is already used by an email with other content. Choose a new id.`,
  );
}

/** The verdict against what is stored at this moment. Call it within `submit`. */
export async function judgeExamined(tx: Transaction, examined: Examination): Promise<Judgement> {
  const { plan, draft } = examined;
  const [version, isSwept, page] = await Promise.all([
    currentVersion(tx, plan.contract.id),
    isBeingSwept(tx, plan.contract.id),
    findNextPage(tx, { contractId: plan.contract.id }),
  ]);
  const list = await allowedList(tx, plan, version);
  const isSameVersion = version.version === examined.version.version && version.state === examined.version.state;
  const isSameList = draft.mergeUses.length === 0 || list?.digest === examined.list?.digest;
  if (!isSameVersion || !isSameList || isSwept) throw new Overtaken();

  if (page && !examined.count) await carryOutPages(tx, { contractId: plan.contract.id });
  return judgeNow(tx, { ...examined, list });
}

/**
 * The one way to admission. It examines each submission with no lock, and then runs `settle` as one write, which judges
 * and records them. It resolves only once that is durable.
 */
export async function submit<const Submissions extends readonly Submission[], Result>(
  app: App,
  actor: Actor,
  submissions: Submissions,
  settle: (tx: Transaction, examined: { [Place in keyof Submissions]: Examination }) => Promise<Result>,
): Promise<Result> {
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const examined: Examination[] = [];
    for (const submission of submissions) {
      const one = await examinePlan(app, actor, submission, true);
      examined.push({ ...one, searchWords: searchWordsOf(one) });
    }
    const write = (all: Examination[]): Promise<Result> =>
      app.db.write((tx) => settle(tx, all as Parameters<typeof settle>[1]));
    const [only, ...others] = examined;
    try {
      return await (only && others.length === 0 ? withCountAhead(only, (one) => write([one])) : write(examined));
    } catch (error) {
      if (!(error instanceof Overtaken)) throw error;
      await catchUpOnSweep(app);
    }
  }
  throw new Refusal("UNAVAILABLE", "The list kept changing while the email was being judged. Submit it again.", {
    retryAfterSeconds: 5,
  });
}
