import type { Draft } from "@/lib/artifact/draft";
import { Refusal } from "@/lib/base/refusal";
import type { ContentReport } from "@/lib/checks/content-report";
import { findAudience, type AudienceRow } from "@/lib/db/audiences";
import { loadCurrentVersion, type LoadedVersion } from "@/lib/db/contracts";
import type { Store } from "@/lib/db/store";
import type { Facts } from "@/lib/gate/facts";
import { reportContent } from "@/lib/gate/judge-content";
import type { Plan } from "@/lib/gate/plan";
import type { App } from "@/lib/services/app";
import { gatherOutsideFacts } from "./gather-outside-facts";
import { screenMergeValues } from "./screen-merge-values";

/** The slow half of judging a plan, done before the write lock is taken. */
export interface Examination {
  plan: Plan;
  draft: Draft;
  version: LoadedVersion;
  list: AudienceRow | undefined;
  report: ContentReport;
  /** The draft's, where it was worked out ahead. */
  fingerprint?: string;
  facts: Pick<Facts, "mergeValues" | "modelAnswer" | "observations">;
}

/** A report that was made ahead, with no model's answer. It counts only under the contract that it was made for. */
export interface EarlyReport {
  contractDigest: string;
  report: ContentReport;
  fingerprint: string;
}

export async function currentVersion(store: Store, contractId: string): Promise<LoadedVersion> {
  const version = await loadCurrentVersion(store, contractId);
  if (!version) throw new Refusal("NOT_FOUND", `There is no contract ${contractId}. Propose one first.`);
  return version;
}

/** A list that the contract does not allow is never opened, so that a verdict tells nothing of it. */
export async function allowedList(
  store: Store,
  { audience: { list } }: Plan,
  { contract }: LoadedVersion,
): Promise<AudienceRow | undefined> {
  return list !== undefined && contract.audience.lists.includes(list) ? findAudience(store, list) : undefined;
}

export async function examinePlan(app: App, plan: Plan, draft: Draft, early?: EarlyReport): Promise<Examination> {
  const store = app.db.read;
  const version = await currentVersion(store, plan.contract.id);
  const list = await allowedList(store, plan, version);
  const input = { plan, draft, contract: version.contract };
  // Until a founder approves it, a contract's hosts and topics are only its proposer's word.
  const outside = version.state === "approved" ? await gatherOutsideFacts(app, input) : {};
  const facts = { ...outside, mergeValues: await screenMergeValues(store, input, list) };
  const isEarlyValid = early?.contractDigest === version.digest && version.contract.value.judge === "off";
  const report = isEarlyValid ? early.report : reportContent({ ...input, facts });
  return { plan, draft, version, list, facts, report, fingerprint: early?.fingerprint };
}
