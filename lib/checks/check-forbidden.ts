import type { Draft, Surface } from "@/lib/artifact/draft";
import { counted } from "@/lib/base/text";
import type { Contract } from "@/lib/contract/schema";
import type { Finding } from "@/lib/verdict/finding";
import type { ContentReport } from "./content-report";
import { exceptionsFor } from "./exceptions";
import { findLeaks } from "./find-leaks";
import { forbiddenTextFinder } from "./forbidden-text";
import { judgeLinks, ownSitesOf } from "./judge-links";
import { textOf, type Leak } from "./leak";
import { findSecrets, maskKnownSecrets } from "./mask-secrets";
import { remarksOn } from "./remarks";
import { findAddressLists } from "./rules/address-lists";
import { secrets as secretsRule } from "./rules/secrets";

const MOST_VISIBLE_RECIPIENTS = 10;
const MOST_UNSEEN_SECRETS = 20;

const FORBIDDEN = { code: "FORBIDDEN_CONTENT", clause: "forbid.categories" } as const;

export function checkVisibleRecipients(visible: number, { forbid }: Contract): Finding[] {
  if (!forbid.categories.personalData || visible <= MOST_VISIBLE_RECIPIENTS) return [];
  const message = `To and Cc show ${counted(visible, "person", "people")} to one another, and at most ${MOST_VISIBLE_RECIPIENTS} may be shown.`;
  return [{ ...FORBIDDEN, category: "personalData", message, fix: "Send to a list, or put the recipients in Bcc." }];
}

function findingsOnUnseen(secrets: string[], { forbid, except }: Contract): Finding[] {
  return secrets
    .filter((secret) => forbid.categories.secrets && !except.phrases.some((phrase) => phrase.includes(secret)))
    .slice(0, MOST_UNSEEN_SECRETS)
    .map((secret) => ({
      ...FORBIDDEN,
      category: "secrets",
      excerpt: maskKnownSecrets(secret.slice(0, 200), [secret.slice(0, 200)]),
      message: "A comment or script in the email's source has a secret, which any recipient can read.",
      fix: secretsRule.fix,
    }));
}

/** Adds to a report all that the categories, terms and patterns find, and the secrets to mask. */
export function checkForbidden(draft: Draft, contract: Contract, report: ContentReport): void {
  const ownSites = ownSitesOf(draft);
  const findForbiddenText = forbiddenTextFinder(contract);
  const isExcepted = exceptionsFor(draft, contract);
  const leaks: Leak[] = [];
  const search = (surfaces: Surface[], areLinksClean: boolean): void => {
    findLeaks(surfaces, leaks, areLinksClean);
    for (const surface of surfaces) {
      for (const leak of findAddressLists(surface, ownSites)) leaks.push(leak);
      for (const leak of findForbiddenText(surface)) leaks.push(leak);
    }
  };

  const links = draft.surfaces.filter(({ kind }) => kind === "link");
  // A text part made from the same Markdown says nothing new, so it is read only to mark what the HTML gave away.
  const copies = draft.surfaces.filter(({ kind }) => draft.isFromMarkdown && kind === "text");
  const prose = draft.surfaces.filter((surface) => surface.kind !== "link" && !copies.includes(surface));
  try {
    search(links, false);
    search(prose, leaks.length === 0);
    for (const leak of judgeLinks(draft, ownSites)) leaks.push(leak);
    if (leaks.some((leak) => leak.weight === "block" && !isExcepted(leak))) search(copies, false);
  } finally {
    const secrets = leaks.filter((leak) => leak.isSecret);
    const shownSecrets = new Set(secrets.map(textOf));
    const unseenSecrets = findSecrets(draft.unseen.join("\n\n")).filter((secret) => !shownSecrets.has(secret));
    report.secrets = [...shownSecrets, ...unseenSecrets];
    const unexcepted = leaks.filter((leak) => !isExcepted(leak));
    const { findings, warnings } = remarksOn(unexcepted, secrets, draft.body);
    report.findings.push(...findings, ...findingsOnUnseen(unseenSecrets, contract));
    report.warnings.push(...warnings);
  }
}
