import type { Message } from "@/lib/channels/message";
import type { HandedMessage } from "@/lib/channels/open-message";
import { unpack, type PackedMessage } from "@/lib/channels/pack";
import { assertContractAccess, type Actor } from "@/lib/auth/actor";
import { digestOfJson } from "@/lib/base/digest";
import type { ContentReport } from "@/lib/checks/content-report";
import { findAudience, type AudienceRow } from "@/lib/db/audiences";
import type { LoadedVersion } from "@/lib/db/contracts";
import { findPlanIn } from "@/lib/db/plans";
import type { countQueue } from "@/lib/db/queue";
import type { Store } from "@/lib/db/store";
import type { Facts } from "@/lib/gate/facts";
import { isAudienceAllowed } from "@/lib/gate/judge-audience";
import type { PlanTerms } from "@/lib/gate/plan";
import type { App } from "@/lib/context/app";
import { currentVersion } from "@/lib/plans/current-version";
import { examineContent } from "@/lib/plans/examine-content";
import { asksOutside, gatherOutsideFacts, type OutsideFacts } from "./gather-outside-facts";
import type { Unnamed } from "./place-one-to-one";
import { screenMergeValues } from "./screen-merge-values";

/** A plan as any way in hands it over. */
export interface Submission {
  plan: PlanTerms & { artifact: HandedMessage };
  /** The way in, such as `api`, `smtp`, `resend` or `mcp`. */
  via: string;
  /** What that way in knows of it. */
  stated?: Pick<Facts, "isDigestAssumed" | "envelopeSender" | "writtenUnder">;
  unnamed?: Unnamed;
  /** The Message-ID that its sender gave it. */
  messageId?: string;
  /** Stands for its content when it is tried again, where that is part of a larger request. */
  requestDigest?: string;
  /** For a way in whose ids depend on the content. */
  nameFor?(draft: Message): Promise<Pick<PlanTerms, "id" | "continues">>;
}

/** A submission after the slow half of judging it, which is done before the write lock is taken. */
export interface Examination extends Pick<Submission, "via" | "unnamed" | "requestDigest"> {
  app: App;
  actor: Actor;
  sendersName?: string;
  plan: PlanTerms;
  draft: Message;
  /** Where the worker has packed it already. */
  packed?: PackedMessage;
  version: LoadedVersion;
  report: ContentReport;
  list: AudienceRow | undefined;
  facts: Submission["stated"] & Pick<Facts, "mergeValues" | "meanings"> & OutsideFacts;
  /** Stands in for counting the queue, where that can be done ahead. */
  count?: typeof countQueue;
  /** The instant to judge at, where that has been fixed under the write lock. */
  now?: number;
  /** What a search finds it by, where that has been worked out before the lock. */
  searchWords?: string;
}

/** Nothing is looked up about people whom no approved version gives the plan, so that a verdict tells nothing of them. */
export function isAudienceGiven(plan: PlanTerms, { state, contract }: LoadedVersion): boolean {
  return state === "approved" && isAudienceAllowed({ plan, contract });
}

export async function allowedList(
  store: Store,
  plan: PlanTerms,
  version: LoadedVersion,
): Promise<AudienceRow | undefined> {
  const { list } = plan.audience;
  return list !== undefined && isAudienceGiven(plan, version) ? findAudience(store, list) : undefined;
}

/** A plan that `isToBeStored`, and is stored already, will not be judged, so other machines and the list are spared. */
export async function examinePlan(
  app: App,
  actor: Actor,
  { plan: { artifact, ...terms }, stated, messageId, nameFor, ...way }: Submission,
  isToBeStored = false,
): Promise<Examination> {
  const store = app.db.read;
  assertContractAccess(actor, terms.contract.id);
  const version = await currentVersion(store, terms.contract.id);
  const { contract } = version;
  const { message, report, meanings } = await examineContent(artifact, terms, contract, isToBeStored);
  const draft = "draft" in message ? message.draft : unpack(message.packed);
  const digest = stated?.isDigestAssumed ? version.digest : terms.contract.digest;
  const plan = { ...terms, ...(await nameFor?.(draft)), contract: { id: contract.id, digest } };
  const list = await allowedList(store, plan, version);
  const sendersName = messageId && digestOfJson([actor.id, messageId, draft.digest]);
  const examined = {
    ...way,
    app,
    actor,
    sendersName,
    plan,
    ...message,
    draft,
    version,
    report,
    list,
    facts: { ...stated, meanings },
  };
  const isCostly = asksOutside(contract) || list !== undefined;
  if (isToBeStored && isCostly && (await findPlanIn(store, contract.id, plan.id))) return examined;

  const input = { plan, draft, contract };
  // Until a founder approves it, a contract's hosts and topics are only its proposer's word.
  const outside = version.state === "approved" ? await gatherOutsideFacts(app, input) : {};
  const mergeValues = isAudienceGiven(plan, version) ? await screenMergeValues(store, input, list) : undefined;
  return { ...examined, facts: { ...examined.facts, ...outside, mergeValues } };
}
