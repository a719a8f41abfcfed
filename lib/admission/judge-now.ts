import { createHmac } from "node:crypto";
import { digestOfBytes } from "@/lib/base/digest";
import { similarities } from "@/lib/rules/novelty";
import { latestAttestations } from "@/lib/db/attestations";
import { findInBatch } from "@/lib/db/contacts";
import { earlierEditions, findContinued, placeInEdition, type EditionPlace } from "@/lib/db/editions";
import { countOfNobody, countQueue, type Queue, type QueueCounts, type RecipientLimit } from "@/lib/db/queue";
import type { Store } from "@/lib/db/store";
import { isAnswer } from "@/lib/gate/answers";
import type { Facts, Repeats, UsageFacts } from "@/lib/gate/facts";
import { judgePlan } from "@/lib/gate/judge";
import { addresseesOf, directRecipients } from "@/lib/gate/plan";
import { scheduleOf } from "@/lib/gate/schedule";
import type { Verdict } from "@/lib/verdict/verdict";
import { approvalOf } from "@/lib/plans/current-version";
import { isThread } from "@/lib/channels/message";
import { isAudienceGiven, type Examination } from "./examine-plan";
import { findRewording } from "./find-rewording";
import { gatherContactUsage } from "@/lib/plans/contact-usage";
import { gatherUsage, scopeOf, type UsageQuestion } from "@/lib/plans/gather-usage";
import { placeOneToOne } from "./place-one-to-one";
import { findStopped } from "./find-stopped";
import { isOnePersonsCopy } from "./saved-copy";
import { placeThread, type ThreadPlace } from "./place-thread";

/** An examination with all its facts, and the verdict on them. */
export interface Judgement extends Omit<Examination, "facts"> {
  facts: Facts;
  queue: Queue;
  counts: QueueCounts;
  verdict: Verdict;
  thread?: ThreadPlace;
}

async function nearestEdition(
  store: Store,
  { plan, draft }: Examination,
  edition: number | null,
): Promise<Facts["nearestEdition"]> {
  const earlier = await earlierEditions(
    store,
    plan.contract.id,
    edition,
    isThread(draft) ? "thread" : plan.audience.list === undefined ? directRecipients(plan) : "list",
  );
  const likeness = similarities(draft.fingerprint, earlier);
  const similarity = Math.max(...likeness);
  const nearest = earlier[likeness.indexOf(similarity)];
  return nearest ? { plan: nearest.id, similarity } : null;
}

type OtherRepeats = Pick<Repeats, "reworded" | "inBatch">;

/** What else the people whom a one-to-one email would reach have just had. */
async function otherRepeats(
  store: Store,
  { plan, draft }: Examination,
  addresses: string[],
  startAt: number,
): Promise<OtherRepeats> {
  if (addresses.length === 0) return {};
  const contractId = plan.contract.id;
  return {
    reworded: await findRewording(store, draft, { contractId, addresses, startAt }),
    inBatch: plan.batch && (await findInBatch(store, contractId, plan.batch, addresses)),
  };
}

function queueOf({ version, list }: Examination, addresses: string[], place: EditionPlace, now: number): Queue {
  const people = list ? { generation: list.generation } : { addresses };
  return { people, place, heedsUnsubscribes: Boolean(list) || version.contract.purpose === "marketing", now };
}

function recipientLimitOf(examination: Examination, startAt: number, now: number): RecipientLimit | undefined {
  const { contract } = examination.version;
  const { maxPerRecipient, per } = contract.cadence;
  if (maxPerRecipient === undefined || !per || isAnswer(examination)) return undefined;
  return { scope: scopeOf({ contract, startAt, now }, per), limit: maxPerRecipient };
}

/** Whom a plan would reach anew, and when. */
interface Reach extends Pick<UsageQuestion, "startAt" | "now" | "needs" | "edition"> {
  /** Those in To, for one-to-one mail alone. */
  addressees?: string[];
}

/** The facts that depend on whom it would reach. They are asked together, to share a round trip to PostgreSQL. */
async function readLimits(
  store: Store,
  examination: Examination,
  { addressees, ...reach }: Reach,
): Promise<{ usage: UsageFacts; others?: OtherRepeats } & Pick<Facts, "nearestEdition" | "attestations">> {
  const { plan, version } = examination;
  const { contract } = version;
  const question = { ...reach, contract, batch: plan.batch ?? null, isAnswer: isAnswer(examination) };
  const isCompared = contract.value.maxSimilarity !== undefined && isAudienceGiven(plan, version);
  const [limitsUsed, contactsUsed, others, nearest, attestations] = await Promise.all([
    gatherUsage(store, question),
    addressees && !question.isAnswer && gatherContactUsage(store, { ...question, addressees }),
    addressees && otherRepeats(store, examination, addressees, reach.startAt),
    isCompared ? nearestEdition(store, examination, reach.edition) : undefined,
    latestAttestations(store, contract.id),
  ]);
  return { usage: { ...limitsUsed, ...contactsUsed }, others, nearestEdition: nearest, attestations };
}

/** The reads that `judgeNow` makes for a one-to-one email whose content is new, and of whose people none is left out. */
export function likelyReadsToJudge(store: Store, examination: Examination, now: number): unknown[] {
  const { plan, draft, version } = examination;
  const addresses = isAudienceGiven(plan, version) ? directRecipients(plan) : [];
  if (addresses.length === 0) return [];
  const { startAt } = scheduleOf(plan, version.contract, { now });
  const queue = queueOf(examination, addresses, { joined: null, twins: [], isContentNew: true }, now);
  const reach = { startAt, now, needs: addresses.length, edition: null, addressees: addresseesOf(plan) };
  return [
    placeInEdition(store, { contractId: version.contract.id, editionKey: draft.editionKey }, now),
    countQueue(store, queue, recipientLimitOf(examination, startAt, now)),
    readLimits(store, examination, reach),
  ];
}

/** Reads the stored state that a verdict depends on, and judges. At admission, this runs in the transaction that reserves it. */
export async function judgeNow(store: Store, examination: Examination): Promise<Judgement> {
  const { app, plan, draft, version, list, unnamed, sendersName, now = app.clock.now() } = examination;
  const { contract } = version;
  const { startAt } = scheduleOf(plan, contract, { now });

  const continues = await findContinued(store, contract.id, plan.continues, isThread(draft));
  const { editionKey } = draft;
  const isGiven = isAudienceGiven(plan, version);
  const addresses = isGiven ? directRecipients(plan) : [];
  const thread = isGiven && isThread(draft) ? await placeThread(store, draft, { contract, continues, now }) : undefined;
  const byContent =
    thread?.place ?? (await placeInEdition(store, { contractId: contract.id, editionKey, continues }, now));
  const isContinuing = typeof continues?.edition === "number";
  const { to = [] } = plan.audience;
  const oneToOne = { contract, editionKey, addresses, to, startAt, now, isContinuing, unnamed, sendersName };
  const placed = addresses.length > 0 ? await placeOneToOne(store, oneToOne, byContent) : undefined;
  const stopped = list && !byContent.joined ? await findStopped(store, plan, draft, now) : undefined;
  const mended = stopped?.isMended && { edition: stopped.row.edition ?? stopped.row.seq, plan: stopped.row.id };
  const place = placed?.place ?? (mended ? { ...byContent, joined: mended } : byContent);
  const edition = place.joined?.edition ?? null;
  const exists = list !== undefined || addresses.length > 0 || thread !== undefined;
  const queue = queueOf(examination, addresses, place, now);
  const perRecipient = thread ? undefined : recipientLimitOf(examination, startAt, now);
  const counts =
    thread?.counts ?? (exists ? await (examination.count ?? countQueue)(store, queue, perRecipient) : countOfNobody());
  const { listed, suppressed, skipped, unsubscribed, atLimit, latestAt } = counts;

  const needs = listed - suppressed - skipped;
  // A retry reaches nobody anew, so no limit on people stands against it.
  const addressees = placed && (needs > 0 ? addresseesOf(plan).filter((each) => !placed.skipped.has(each)) : []);
  const reach = { startAt, now, needs, edition, addressees };
  const { usage, others, ...limits } = await readLimits(store, examination, reach);
  if (perRecipient) {
    const { rollingMs, end } = perRecipient.scope.period;
    usage.perRecipient = {
      used: atLimit,
      freesAt: latestAt === null ? null : rollingMs === null ? end : Math.max(latestAt + rollingMs, now + 1),
    };
  }
  const members = `audience ${list?.digest ?? addresses.join()} ${draft.digest} ${suppressed} ${skipped}`;
  // Keyed, since the digest of a few addresses could be checked against a guess.
  const snapshot = digestOfBytes(createHmac("sha256", app.keys.encryption).update(members).digest());
  const facts: Facts = {
    ...examination.facts,
    now,
    approval: approvalOf(version),
    audience: !isGiven
      ? undefined
      : {
          exists,
          listed,
          suppressed,
          ...(placed && { unsubscribed }),
          skipped,
          syncedAt: list?.syncedAt ?? null,
          snapshot,
          ...(stopped && {
            stopped: { plan: stopped.row.id, reached: stopped.row.reserved, isMended: stopped.isMended },
          }),
          ...(list && (await isOnePersonsCopy(store, draft, list)) && { isOnePersonsCopy: true }),
        },
    joins: plan.continues !== undefined && !continues ? null : place.joined?.plan,
    usage,
    earlierThread: thread?.obstacle,
    repeats: placed && { ...placed.repeats, ...others },
    ...limits,
  };
  const verdict = judgePlan({ plan, draft, contract, facts }, examination.report);
  return { ...examination, facts, queue, counts, verdict, thread };
}
