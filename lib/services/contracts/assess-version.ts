import { setImmediate as giveWay } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import { classifyChanges } from "@/lib/approval/classify-changes";
import { runExamples, type ExamplesReport } from "@/lib/approval/examples";
import { pairInstructions } from "@/lib/approval/instructions";
import type { NumberedContract } from "@/lib/approval/judge-again";
import { readArtifact } from "@/lib/artifact/read-artifact";
import { findContradictions } from "@/lib/contract/contradictions";
import { describePermissions } from "@/lib/contract/permissions";
import type { Assessment } from "./views";

// A digest names its examples and its clauses, so this can never be out of date.
const reportsByDigest = new LRUCache<string, ExamplesReport>({ max: 100 });

export async function examplesOf({ digest, contract }: NumberedContract): Promise<ExamplesReport> {
  const report =
    reportsByDigest.get(digest) ??
    (await runExamples(contract, (artifact) => giveWay().then(() => readArtifact(artifact))));
  reportsByDigest.set(digest, report);
  return report;
}

/** All that can be said of a version without looking at past email. */
export async function assessVersion(
  candidate: NumberedContract,
  base: NumberedContract | undefined,
): Promise<Assessment> {
  const { contract } = candidate;
  return {
    base: base?.version ?? null,
    changes: base ? classifyChanges(base.contract, contract) : [],
    instructions: pairInstructions(contract),
    permissions: describePermissions(contract),
    contradictions: findContradictions(contract),
    examples: await examplesOf(candidate),
  };
}
