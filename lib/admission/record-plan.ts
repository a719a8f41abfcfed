import { randomUUID } from "node:crypto";
import { CHECKER } from "@/lib/base/checker";
import { digestOfJson } from "@/lib/base/digest";
import { shorten } from "@/lib/base/text";
import { pack } from "@/lib/channels/pack";
import { repeatAfterOf } from "@/lib/contract/repeats";
import { insertPlan, type NewPlan, type PlanRow } from "@/lib/db/plans";
import { freezeQueue } from "@/lib/db/queue";
import { logSize } from "@/lib/db/log";
import { findPauseOver } from "@/lib/db/pauses";
import { appendReceipt, nextReceiptIndex } from "@/lib/db/receipts";
import type { Store, Transaction } from "@/lib/db/store";
import { erasedAmong } from "@/lib/db/suppressions";
import { tallyVerdict } from "@/lib/db/tallies";
import { indexWords, wordsToIndex } from "@/lib/db/text-index";
import { settleCancelledBy, settleUnsentBy } from "@/lib/db/unsent";
import { addUsage } from "@/lib/db/usage";
import { isAnswer } from "@/lib/gate/answers";
import { addresseesOf, directRecipients } from "@/lib/gate/plan";
import { showArtifact } from "@/lib/gate/show-artifact";
import { scheduleOf } from "@/lib/gate/schedule";
import type { Snapshot } from "@/lib/gate/snapshot";
import { hasPersonalSubject } from "@/lib/message/merge/sample-recipient";
import { awaitPerson } from "@/lib/release/await-person";
import { leaveOutErased } from "@/lib/release/erased-recipients";
import { firstLookAt } from "@/lib/release/first-look";
import { noteAnswer } from "@/lib/release/report-answer";
import { standingHold, type Hold } from "@/lib/release/hold-plans";
import { providerOf } from "@/lib/contract/definitions/release";
import type { Examination } from "./examine-plan";
import type { Judgement } from "./judge-now";
import { handToBroker } from "@/lib/plans/just-admitted";
import type { FrozenEnvelope } from "@/lib/plans/messages";
import { keyedDigestOf, renameDigest } from "@/lib/plans/public-digest";
import { searchTextOf } from "@/lib/plans/search-text";
import type { StoredVerdict } from "@/lib/plans/stored-plan";
import { reasonsToWait } from "@/lib/verdict/escalation";
import { isThread } from "@/lib/channels/message";
import { channelOf } from "@/lib/plans/thread-progress";
import { newProgress, recordThread } from "./record-thread";

/** An assumed digest is left out, so that a retry across an approval is still a repeat. */
export function digestOfSubmission({ plan, draft, facts, requestDigest }: Examination): string {
  if (requestDigest) return requestDigest;
  return digestOfJson({
    ...plan,
    contract: facts.isDigestAssumed ? plan.contract.id : plan.contract,
    artifact: [draft.digest, draft.answering],
  });
}

function snapshotOf({ version, plan, facts }: Judgement): Snapshot {
  return { contractDigest: version.digest, plan, facts };
}

function appendVerdict(tx: Transaction, judged: Judgement, keyedDigest: string | undefined): Promise<number> {
  const { actor, plan, draft, packed = pack(draft), version, report, facts, verdict, via } = judged;
  const { artifact, ...rest } = verdict;
  const stored: StoredVerdict = {
    ...rest,
    ...(keyedDigest && renameDigest(verdict, artifact.digest, keyedDigest)),
    hasSecrets: report.secrets.length > 0,
  };
  return appendReceipt(tx, {
    at: facts.now,
    kind: verdict.verdict === "admit" ? "planAdmitted" : "planBlocked",
    actor,
    contract: plan.contract.id,
    plan: plan.id,
    facts: {
      verdict: verdict.verdict,
      codes: verdict.findings.map(({ code }) => code),
      checker: CHECKER,
      version: version.version,
      contractDigest: version.digest,
      ...(keyedDigest ? { keyedDigest } : { artifactDigest: artifact.digest }),
      targeted: facts.audience?.listed,
      suppressed: facts.audience?.suppressed,
      skipped: facts.audience?.skipped,
      ...(plan.audience.account && { channel: "posts" }),
      via,
    },
    records: [{ content: JSON.stringify(snapshotOf(judged)) }, { content: JSON.stringify(stored) }, packed],
  });
}

/** The columns that say what was submitted and how it was judged. */
function describePlan(
  judged: Judgement,
  keyedDigest: string | undefined,
): Omit<NewPlan, "seq" | "state" | "connection"> {
  const { app, actor, plan, draft, version, facts, verdict, via } = judged;
  const { startAt, notAfter } = scheduleOf(plan, version.contract, facts);
  const envelope: FrozenEnvelope = {
    seed: randomUUID(),
    publicUrl: app.config.publicUrl ?? null,
    purpose: version.contract.purpose,
    sendersName: judged.sendersName,
    keyedDigest,
    ...(hasPersonalSubject(draft) && { isSubjectSample: true }),
  };
  const reasons = verdict.findings.map(({ code, clause, category }) => JSON.stringify({ code, clause, category }));
  return {
    id: plan.id,
    contractId: plan.contract.id,
    contractVersion: version.version,
    kind: isThread(draft) ? "thread" : plan.audience.list === undefined ? "direct" : "list",
    ...(isThread(draft) && { thread: JSON.stringify(newProgress(draft, facts.now)) }),
    list: plan.audience.list ?? null,
    via,
    submitterId: actor.id,
    submitterName: actor.name,
    submissionDigest: digestOfSubmission(judged),
    digestSource: facts.isDigestAssumed ? "assumed" : "stated",
    submittedAt: facts.now,
    subject: shorten(verdict.artifact.subject, 300),
    sender: shorten(verdict.artifact.from, 300),
    artifactDigest: draft.digest,
    fingerprint: draft.fingerprint,
    verdict: verdict.verdict,
    blockedBy: `[${[...new Set(reasons)].join()}]`,
    warnings: verdict.warnings.length,
    editionKey: draft.editionKey,
    batch: plan.batch ?? null,
    isAnswer: Number(isAnswer(judged)),
    envelope: JSON.stringify(envelope),
    startAt,
    notAfter,
    countedAt: startAt,
  };
}

/** What a search finds a plan by, besides its id. None of it depends on what is stored. */
export function searchWordsOf({ app, plan, draft, report }: Omit<Examination, "facts">): string {
  const envelope = JSON.stringify({ keyedDigest: keyedDigestOf(app, draft) });
  const names = { contractId: plan.contract.id, envelope, artifactDigest: draft.digest };
  const shown = showArtifact(draft, report.secrets.length > 0);
  return wordsToIndex(searchTextOf(app, names, shown, directRecipients(plan)));
}

function callBroker(judged: Judgement, row: PlanRow): void {
  const { app, draft, packed } = judged;
  if (packed && row.startAt <= row.submittedAt)
    handToBroker(row, {
      ...snapshotOf(judged),
      draft,
      email: { packed },
      checker: CHECKER,
      isIntact: async () => true,
    });
  app.signals.emit("planDue");
}

/** What a plan is stored with that its verdict does not rest on. */
interface Circumstances {
  connection: string;
  erased: string[];
  hold: Hold | undefined;
  dueAt: number;
}

function connectionOf({ plan, version }: Pick<Examination, "plan" | "version">): string {
  return plan.audience.account ?? providerOf(version.contract);
}

/** The reads that `recordPlan` makes before it writes. */
export function likelyReadsToRecord(store: Store, examined: Examination): unknown[] {
  const { plan } = examined;
  return [
    erasedAmong(store, directRecipients(plan)),
    standingHold(store, { contractId: plan.contract.id, connection: connectionOf(examined) }),
    findPauseOver(store, plan.contract.id),
    logSize(store),
  ];
}

async function readCircumstances(tx: Transaction, { plan, version, facts, thread }: Judgement): Promise<Circumstances> {
  const { contract } = version;
  const connection = connectionOf({ plan, version });
  // Asked together, so that they share a round trip to PostgreSQL.
  const [erased, hold, dueAt] = await Promise.all([
    erasedAmong(tx, directRecipients(plan)),
    // After a restore, the thread that it goes on from may have got further than is stored.
    thread?.earlier?.unsentHold === "restore"
      ? { cause: "restore" as const }
      : standingHold(tx, { contractId: contract.id, connection }),
    firstLookAt(tx, plan, contract, scheduleOf(plan, contract, facts), facts),
    nextReceiptIndex(tx),
  ]);
  return { connection, erased, hold, dueAt };
}

async function storePlan(
  tx: Transaction,
  judged: Judgement,
  { connection, erased, hold, dueAt }: Circumstances,
): Promise<PlanRow> {
  const { app, actor, plan, version, facts, verdict, queue, counts } = judged;
  const { contract } = version;
  // They have answered even if the answer to them is blocked.
  if (contract.cadence.followUps && facts.audience && isAnswer(judged))
    await noteAnswer(tx, judged, { addresses: addresseesOf(plan), contracts: [contract.id] });
  const keyedDigest = keyedDigestOf(app, judged.draft);
  const seq = await appendVerdict(tx, judged, keyedDigest);
  const row = { seq, connection, ...describePlan(judged, keyedDigest) };
  const words = [wordsToIndex(plan.id), erased.length === 0 && (judged.searchWords ?? searchWordsOf(judged))];
  await indexWords(tx.sql, "PlanText", [[seq, words.filter(Boolean).join(" ")]]);
  await tallyVerdict(
    tx,
    contract.id,
    facts.now,
    verdict.findings.map(({ clause, category }) =>
      category && clause === "forbid.categories" ? `${clause}.${category}` : clause,
    ),
  );
  if (verdict.verdict === "block") return insertPlan(tx, { ...row, state: "blocked", closedAt: facts.now });

  const { startAt } = scheduleOf(plan, contract, facts);
  const { listed, suppressed, skipped } = counts;
  const open = listed - suppressed - skipped;
  const edition = queue.place.joined?.edition ?? seq;
  const standing = hold
    ? { state: "held" as const, holdCause: hold.cause, holdDetail: hold.detail ?? null }
    : { state: "staged" as const, dueAt };
  const needsPerson = open > 0 && reasonsToWait(verdict).length > 0;
  let inserted = await insertPlan(tx, {
    ...row,
    ...standing,
    escalation: needsPerson ? "waiting" : null,
    edition,
    reserved: open,
    targeted: listed,
    open,
    suppressed,
    skipped,
  });
  await addUsage(tx, contract.id, startAt, open);
  if (judged.thread && isThread(judged.draft))
    inserted = await recordThread(tx, inserted, judged.draft, judged.thread, contract);
  else
    await freezeQueue(tx, queue, counts, {
      seq,
      contractId: contract.id,
      edition,
      startAt,
      canary: open > 0 ? contract.release.canary : undefined,
    });
  if (hold)
    await appendReceipt(tx, {
      at: facts.now,
      kind: "planHeld",
      actor,
      contract: contract.id,
      plan: row.id,
      subject: hold.detail,
      facts: { cause: hold.cause, ...channelOf(inserted) },
    });
  else if (needsPerson) inserted = await awaitPerson(tx, judged, inserted);
  else if (inserted.dueAt === startAt) tx.afterCommit(() => callBroker(judged, inserted));
  if (queue.place.joined && inserted.kind === "list") await settleCancelledBy(tx, inserted);
  if (!judged.thread && (queue.place.joined || !queue.place.isContentNew)) {
    const mayRepeat = inserted.kind === "direct" && repeatAfterOf(contract) === "0s";
    await settleUnsentBy(tx, inserted, directRecipients(plan), plan.continues === undefined && !mayRepeat);
  }
  return inserted;
}

/** Stores a judged plan. An admitted one also freezes its audience and reserves its share of each budget. */
export async function recordPlan(tx: Transaction, judged: Judgement): Promise<PlanRow> {
  const circumstances = await readCircumstances(tx, judged);
  const { erased } = circumstances;
  const row = await storePlan(tx, judged, circumstances);
  return erased.length === 0 ? row : leaveOutErased(tx, judged, row, erased);
}
