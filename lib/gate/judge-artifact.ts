import type { Draft } from "@/lib/artifact/draft";
import { checkContent } from "@/lib/checks/check-content";
import type { Contract } from "@/lib/contract/schema";
import { DIFF_ROWS, LINKS, type DiffRow, type TraceLink, type Verdict } from "@/lib/verdict/verdict";
import { CHECKER } from "./checker";
import { contentRow } from "./judge-content";
import { toDiffRow } from "./row-judgement";
import { showArtifact } from "./show-artifact";

const NEEDS_PLAN = "It needs a plan, and this is an email alone.";

/** Judges an email with no plan around it, on `forbid`, `except`, `value.minWords` and `value.sections` alone. */
export function judgeArtifact(draft: Draft, contract: Contract): Verdict {
  const report = checkContent(draft, contract, {});
  const { findings, warnings } = report;
  const content = toDiffRow(contentRow(draft, contract, report));
  const unknownRow = (row: DiffRow["row"]): DiffRow => ({
    row,
    result: "UNKNOWN",
    intended: {},
    actual: {},
    summary: { intended: "Not checked", actual: NEEDS_PLAN },
  });
  const unknownLink = (link: TraceLink["link"]): TraceLink => ({
    link,
    state: "UNKNOWN",
    inputs: {},
    output: null,
    transformer: null,
    verifier: null,
    reason: NEEDS_PLAN,
  });
  const artifactLink: TraceLink = {
    ...unknownLink("artifact"),
    output: draft.digest,
    transformer: CHECKER,
    ...(findings[0]
      ? { state: "FAILED", verifier: "fail", reason: findings[0].message, remedy: findings[0].fix }
      : { state: "PROVEN", verifier: "pass", reason: "Ninelink rendered the email, and its checks passed." }),
  };
  const planClauses = [
    ...(contract.value.maxSimilarity === undefined ? [] : ["value.maxSimilarity"]),
    "sources",
    "audience",
    "identity",
    "cadence",
    "release",
    "cost",
    "lineage",
  ];
  return {
    verdict: findings.length === 0 ? "admit" : "block",
    findings,
    warnings,
    notChecked: [...report.notChecked, ...planClauses.map((clause) => ({ clause, reason: NEEDS_PLAN }))],
    diff: DIFF_ROWS.map((row) => (row === "content" ? content : unknownRow(row))),
    trace: LINKS.map((link) => (link === "artifact" ? artifactLink : unknownLink(link))),
    artifact: showArtifact(draft, report.secrets.length > 0),
  };
}
