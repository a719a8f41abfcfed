import { isDeepStrictEqual } from "node:util";
import type { Draft } from "@/lib/artifact/draft";
import type { ContentReport } from "@/lib/checks/content-report";
import { forbiddenTextFinder } from "@/lib/checks/forbidden-text";
import { applyModelAnswer } from "@/lib/checks/value/model-answer";
import { checkReaderValue } from "@/lib/checks/value/reader-value";
import type { Contract } from "@/lib/contract/schema";
import type { Facts } from "@/lib/gate/facts";
import type { Snapshot } from "@/lib/gate/snapshot";
import type { Verdict } from "@/lib/verdict/verdict";
import { judgeAgain, type NumberedContract } from "./judge-again";

const inOneOnly = (a: string[], b: string[]): string[] =>
  [...new Set([...a, ...b])].filter((item) => a.includes(item) !== b.includes(item));

/** Tells whether a plan's verdict can differ between two versions. Its verdict is partial, and good only for `notChecked`. */
export type FlipScreen = (snapshot: Snapshot, draft: Draft, facts: Facts) => { mayFlip: boolean; partial: Verdict };

/**
 * Scanning for the categories is most of the cost of a verdict. Where two versions agree on them, whatever the scan
 * would find blocks under both, so a flip can come only from the other clauses. Undefined where they disagree.
 */
export function flipScreenFor(base: NumberedContract, candidate: NumberedContract): FlipScreen | undefined {
  const [was, is] = [base.contract, candidate.contract];
  if (!isDeepStrictEqual([was.forbid.categories, was.except], [is.forbid.categories, is.except])) return undefined;
  const changedText = {
    terms: inOneOnly(was.forbid.terms, is.forbid.terms),
    patterns: inOneOnly(was.forbid.patterns, is.forbid.patterns),
  };
  const findChangedText = forbiddenTextFinder({ ...is, forbid: { ...is.forbid, ...changedText } });
  const isValueSame = isDeepStrictEqual(was.value, is.value);

  return (snapshot, draft, facts) => {
    function valueReport(contract: Contract): ContentReport {
      const report: ContentReport = {
        findings: [],
        warnings: [],
        notChecked: [],
        measures: { words: null, sourceLinks: null },
        secrets: [],
      };
      if (!isValueSame)
        checkReaderValue(
          draft,
          contract,
          snapshot.plan.sources.map(({ url }) => url),
          report,
        );
      applyModelAnswer(contract, facts.modelAnswer, report);
      return report;
    }
    const judge = (version: NumberedContract): Verdict =>
      judgeAgain(snapshot, draft, facts, version, valueReport(version.contract));
    const partial = judge(candidate);
    const mayFlip =
      partial.verdict !== judge(base).verdict || draft.surfaces.some((surface) => findChangedText(surface).length > 0);
    return { mayFlip, partial };
  };
}
