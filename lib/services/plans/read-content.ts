import type { Draft } from "@/lib/artifact/draft";
import { readArtifact } from "@/lib/artifact/read-artifact";
import { Refusal } from "@/lib/base/refusal";
import { fingerprint } from "@/lib/checks/novelty";
import type { Contract } from "@/lib/contract/schema";
import { reportContent } from "@/lib/gate/judge-content";
import type { Plan } from "@/lib/gate/plan";
import type { EarlyReport } from "./examine-plan";

export interface ContentTask {
  plan: Plan;
  /** The version that it will probably be judged under. */
  expected?: { digest: string; contract: Contract };
}

export interface ReadContent {
  draft: Draft;
  early?: EarlyReport;
}

/** All the work on a plan that needs no database. It runs in a thread, from which a Refusal cannot be thrown. */
export default async function readContent({
  plan,
  expected,
}: ContentTask): Promise<ReadContent | { refusal: ConstructorParameters<typeof Refusal> }> {
  try {
    const draft = await readArtifact(plan.artifact);
    if (!expected) return { draft };
    const report = reportContent({ plan, draft, contract: expected.contract, facts: {} });
    return { draft, early: { contractDigest: expected.digest, report, fingerprint: fingerprint(draft) } };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { refusal: [error.code, error.message, error.details] };
  }
}
