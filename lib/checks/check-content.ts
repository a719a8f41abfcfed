import type { Draft } from "@/lib/artifact/draft";
import { messageOf } from "@/lib/base/refusal";
import { counted } from "@/lib/base/text";
import type { Contract } from "@/lib/contract/schema";
import type { Finding } from "@/lib/verdict/finding";
import { advise } from "./advice/advise";
import type { ContentContext, ContentReport } from "./content-report";
import { exceptionsFor } from "./exceptions";
import { findLeaks } from "./find-leaks";
import { forbiddenTextFinder } from "./forbidden-text";
import { judgeLinks, ownSitesOf } from "./judge-links";
import { textOf, type Leak } from "./leak";
import { maskSecrets } from "./mask-secrets";
import { remarksOn } from "./remarks";
import { findAddressLists } from "./rules/address-lists";
import { applyModelAnswer } from "./value/model-answer";
import { checkReaderValue } from "./value/reader-value";

const MOST_VISIBLE_RECIPIENTS = 10;

function unreadable(message: string): Finding {
  return {
    code: "UNREADABLE_CONTENT",
    clause: "forbid",
    message: maskSecrets(message),
    fix: "Rebuild the email so that all of it can be read, and submit it again.",
  };
}

function exposedRecipients(
  { submittedRecipients: { to, cc } }: Draft,
  { forbid }: Contract,
  context: ContentContext,
): Finding[] {
  const visible = context.visibleRecipients ?? to.length + cc.length;
  if (!forbid.categories.personalData || visible <= MOST_VISIBLE_RECIPIENTS) return [];
  return [
    {
      code: "FORBIDDEN_CONTENT",
      category: "personalData",
      clause: "forbid.categories",
      message: `To and Cc show ${counted(visible, "person", "people")} to one another; at most ${MOST_VISIBLE_RECIPIENTS} may be shown.`,
      fix: "Send to a list, or put the recipients in Bcc.",
    },
  ];
}

/** Judges a message on the contract's `forbid`, `except` and `value` clauses. A rule that fails blocks. */
export function checkContent(draft: Draft, contract: Contract, context: ContentContext): ContentReport {
  const report: ContentReport = {
    findings: draft.unreadable.map(unreadable),
    warnings: [],
    notChecked: draft.attachments
      .filter((attachment) => !attachment.isInspected)
      .map(({ filename, contentType }) => ({
        clause: "forbid",
        reason: maskSecrets(`The attachment "${filename}" (${contentType}) was not inspected.`),
      })),
    measures: { words: null, sourceLinks: null },
    secrets: [],
  };
  const attempt = (rule: () => void): void => {
    try {
      rule();
    } catch (error) {
      report.findings.push(unreadable(`The email could not be checked in full: ${messageOf(error)}.`));
    }
  };

  const leaks: Leak[] = [];
  attempt(() => findLeaks(draft.surfaces, leaks));
  attempt(() => {
    const ownSites = ownSitesOf(draft);
    const findForbiddenText = forbiddenTextFinder(contract);
    for (const leak of judgeLinks(draft, ownSites)) leaks.push(leak);
    for (const surface of draft.surfaces) {
      for (const leak of [...findAddressLists(surface, ownSites), ...findForbiddenText(surface)]) leaks.push(leak);
    }
  });
  attempt(() => {
    const secrets = leaks.filter((leak) => leak.isSecret);
    const isExcepted = exceptionsFor(draft, contract);
    const { findings, warnings } = remarksOn(
      leaks.filter((leak) => !isExcepted(leak)),
      secrets,
      draft.body,
    );
    report.secrets = [...new Set(secrets.map(textOf))];
    report.findings.push(...findings, ...exposedRecipients(draft, contract, context));
    report.warnings.push(...warnings);
  });
  attempt(() => checkReaderValue(draft, contract, context.sourceUrls, report));
  attempt(() => applyModelAnswer(contract, context.modelAnswer, report));
  attempt(() => report.warnings.push(...advise(draft)));
  return report;
}
