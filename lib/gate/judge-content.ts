import type { Draft } from "@/lib/message/draft";
import { counted } from "@/lib/base/text";
import { mergeValueChecker } from "@/lib/checks/check-merge-value";
import type { ContentContext, ContentReport } from "@/lib/checks/content-report";
import { sortByWeight } from "@/lib/checks/warn-only";
import { CLAUSES, valueOf } from "@/lib/contract/clauses";
import type { Contract } from "@/lib/contract/schema";
import type { Finding } from "@/lib/verdict/finding";
import { directRecipients, type PlanTerms } from "./plan";
import { needsStoredState, type Case, type RowJudgement } from "./row-judgement";

/** What the content clauses need to know of a plan. */
export function contentContextOf(plan: PlanTerms): ContentContext {
  const { list, account, to = [], cc = [] } = plan.audience;
  return {
    sourceUrls: plan.sources.map(({ url }) => url),
    recipients: list === undefined ? directRecipients(plan) : null,
    shownRecipients: [...new Set([...to, ...cc])],
    account,
  };
}

function noveltyFindings({ contract, facts: { nearestEdition } }: Case): Finding[] {
  const { maxSimilarity } = contract.value;
  if (maxSimilarity === undefined || !nearestEdition || nearestEdition.similarity <= maxSimilarity) return [];
  return [
    {
      code: "LOW_READER_VALUE",
      clause: "value.maxSimilarity",
      message: `The email is too like the earlier ${nearestEdition.plan}: their similarity is ${Math.ceil(nearestEdition.similarity * 100) / 100}, and the most allowed is ${maxSimilarity}.`,
      fix: "Say something new. To finish sending that earlier email instead, name it in continues.",
    },
  ];
}

export function contentRow(
  draft: Draft,
  contract: Contract,
  { findings, warnings, notChecked, measures }: ContentReport,
): RowJudgement {
  const { value } = contract;
  const isJudged = value.judge !== "off" && !notChecked.some(({ clause }) => clause === "value.judge");
  const hasFloors = Boolean(value.minWords || value.minSourceLinks || value.sections.length);
  const found =
    warnings.length > 0 ? "The rules found something worth a look, and nothing that blocks" : "The rules found nothing";
  return {
    row: "content",
    findings,
    notChecked,
    isUnknown:
      findings.length > 0 &&
      findings.every(({ code }) => code === "UNREADABLE_CONTENT" || code === "JUDGE_UNAVAILABLE"),
    intended: Object.assign({}, ...CLAUSES.map((clause) => clause.intended?.(valueOf(contract, clause), contract))),
    actual: { digest: draft.digest, findings: findings.length, ...measures },
    summary: {
      intended: isJudged
        ? value.outcome
        : `Nothing forbidden or broken${hasFloors ? ", and all that is required" : ""}`,
      actual:
        findings.length > 0
          ? `${counted(findings.length, "finding")} in the rendered email`
          : isJudged
            ? `${found}. The model judge read it for the outcome`
            : `${found}. Whether it gives the reader the outcome was not checked`,
    },
  };
}

export function judgeContent(input: Case, report: ContentReport): RowJudgement {
  const { draft, contract, facts } = input;
  const { value } = contract;
  const ofValues = (facts.mergeValues ?? []).flatMap((merged) =>
    mergeValueChecker(draft, contract, merged.field, contentContextOf(input.plan))(merged.value, merged.voice),
  );
  const merged = sortByWeight(ofValues, contract);
  const findings = [...report.findings, ...merged.findings, ...noveltyFindings(input)];
  const notChecked = [...report.notChecked];
  if (value.maxSimilarity !== undefined && facts.nearestEdition === undefined)
    notChecked.push(needsStoredState("value.maxSimilarity"));
  if (draft.mergeUses.length > 0 && !facts.mergeValues) {
    notChecked.push({
      clause: "recipient fields",
      reason: "The list's values are not at hand, so a sample recipient was used.",
    });
  }
  const warnings = [...report.warnings, ...merged.warnings];
  const row = contentRow(draft, contract, { ...report, findings, warnings, notChecked });
  return {
    ...row,
    warnings: merged.warnings,
    actual: { ...row.actual, similarity: facts.nearestEdition?.similarity },
  };
}
