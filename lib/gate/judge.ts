import type { ContentReport } from "@/lib/checks/content-report";
import type { Verdict } from "@/lib/verdict/verdict";
import { judgeAudience } from "./judge-audience";
import { judgeContent, reportContent } from "./judge-content";
import { judgeFreshness } from "./judge-freshness";
import { judgeIdentity } from "./judge-identity";
import { judgeLineage } from "./judge-lineage";
import { judgeRelease } from "./judge-release";
import { judgeRequirement } from "./judge-requirement";
import { needsStoredState, toDiffRow, type Case } from "./row-judgement";
import { showArtifact } from "./show-artifact";
import { tracePlan } from "./trace-plan";

/** The one judge of a plan. `report` may be computed beforehand, from the same case. */
export function judgePlan(input: Case, report: ContentReport = reportContent(input)): Verdict {
  const { plan, draft, contract, facts } = input;
  const rows = {
    requirement: judgeRequirement(input),
    content: judgeContent(input, report),
    audience: judgeAudience(input),
    freshness: judgeFreshness(input),
    release: judgeRelease(input),
    identity: judgeIdentity(input),
  };
  const judgements = Object.values(rows);
  const lineage = judgeLineage(plan, contract, facts);
  const findings = [...judgements.flatMap((row) => row.findings), ...lineage.findings];
  const notChecked = judgements.flatMap((row) => row.notChecked);
  if (!facts.attestations && contract.lineage.require.length > 0) notChecked.push(needsStoredState("lineage.require"));
  return {
    verdict: findings.length === 0 ? "admit" : "block",
    findings,
    warnings: report.warnings,
    notChecked,
    diff: judgements.map(toDiffRow),
    trace: tracePlan(input, rows, lineage.links, findings.length === 0),
    artifact: showArtifact(draft, report.secrets.length > 0),
  };
}
