import type { Draft } from "@/lib/artifact/draft";
import { readArtifact } from "@/lib/artifact/read-artifact";
import { assertContractAccess, type Actor } from "@/lib/auth/actor";
import { digestOfJson } from "@/lib/base/digest";
import { Refusal } from "@/lib/base/refusal";
import { findPlan, type PlanRow } from "@/lib/db/plans";
import type { Transaction } from "@/lib/db/store";
import type { Facts } from "@/lib/gate/facts";
import { judgePlan } from "@/lib/gate/judge";
import type { Plan } from "@/lib/gate/plan";
import type { App } from "@/lib/services/app";
import { allowedList, currentVersion, examinePlan, type Examination } from "./examine-plan";
import { gatherFacts } from "./gather-facts";
import { viewJudgedPlan, type PlanView } from "./plan-view";
import { viewStoredPlan } from "./read-plan";
import { recordPlan } from "./record-plan";
import { rememberDraft } from "./stored-plan";

const MOST_TRIES = 3;

export interface SubmitOptions extends Pick<Facts, "isDigestAssumed" | "envelopeSender"> {
  /** The way in, such as `api`, `smtp`, `resend` or `mcp`. */
  via: string;
  /** The plan's artifact, where the caller has already read it. */
  draft?: Draft;
}

export interface Submission {
  plan: PlanView;
  /** The id was already stored with this content, so nothing new will be sent. */
  isRepeat: boolean;
}

interface Submitting {
  app: App;
  actor: Actor;
  options: SubmitOptions;
  submissionDigest: string;
}

/** An assumed digest is left out, so that a retry across an approval is still a repeat. */
function digestOfSubmission(plan: Plan, draft: Draft, { isDigestAssumed }: SubmitOptions): string {
  return digestOfJson({
    ...plan,
    contract: isDigestAssumed ? plan.contract.id : plan.contract,
    artifact: [draft.digest, draft.answering],
  });
}

async function repeatOf({ app, actor, submissionDigest }: Submitting, row: PlanRow): Promise<Submission> {
  if (row.submissionDigest !== submissionDigest)
    throw new Refusal("CONFLICT", `The id ${row.id} is already used by a plan with other content. Choose a new id.`);
  return { plan: await viewStoredPlan(app, actor, row), isRepeat: true };
}

/** Undefined where the contract or the list has changed since the examination, which then has to be done again. */
async function admit(
  tx: Transaction,
  { app, actor, options, submissionDigest }: Submitting,
  examined: Examination,
): Promise<{ view: PlanView } | { earlier: PlanRow } | undefined> {
  const { plan, draft } = examined;
  const earlier = await findPlan(tx, plan.id);
  if (earlier) return { earlier };
  const version = await currentVersion(tx, plan.contract.id);
  const list = await allowedList(tx, plan, version);
  const isSameList = draft.mergeUses.length === 0 || list?.digest === examined.list?.digest;
  if (version.version !== examined.version.version || version.state !== examined.version.state || !isSameList)
    return undefined;

  const examination = { ...examined, list };
  const gathered = await gatherFacts(tx, examination, app.clock.now());
  const facts = { ...gathered.facts, isDigestAssumed: options.isDigestAssumed, envelopeSender: options.envelopeSender };
  const verdict = judgePlan({ plan, draft, contract: version.contract, facts }, examined.report);
  const row = await recordPlan(tx, app, actor, {
    ...gathered,
    facts,
    examination,
    verdict,
    via: options.via,
    submissionDigest,
  });
  if (verdict.verdict === "admit") rememberDraft(submissionDigest, draft);
  return { view: viewJudgedPlan(actor, { row, version, plan, verdict }) };
}

/** Judges a plan and stores it, admitted or blocked. It resolves only once that is durable. */
export async function submitPlan(app: App, actor: Actor, submitted: Plan, options: SubmitOptions): Promise<Submission> {
  assertContractAccess(actor, submitted.contract.id);
  const draft = options.draft ?? (await readArtifact(submitted.artifact));
  const submitting = { app, actor, options, submissionDigest: digestOfSubmission(submitted, draft, options) };
  const stored = await findPlan(app.db.read, submitted.id);
  if (stored) return repeatOf(submitting, stored);

  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const examined = await examinePlan(app, submitted, draft);
    const plan = options.isDigestAssumed
      ? { ...submitted, contract: { id: submitted.contract.id, digest: examined.version.digest } }
      : submitted;
    const outcome = await app.db.write((tx) => admit(tx, submitting, { ...examined, plan }));
    if (outcome)
      return "view" in outcome ? { plan: outcome.view, isRepeat: false } : repeatOf(submitting, outcome.earlier);
  }
  throw new Refusal("UNAVAILABLE", "The list kept changing while the plan was being judged. Submit it again.", {
    retryAfterSeconds: 5,
  });
}
