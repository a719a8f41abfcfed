import type { Draft, MergeUse, Surface } from "@/lib/artifact/draft";
import type { Contract } from "@/lib/contract/schema";
import type { Finding } from "@/lib/verdict/finding";
import { exceptionsFor } from "./exceptions";
import { findLeaks } from "./find-leaks";
import { forbiddenTextFinder } from "./forbidden-text";
import { ownSitesOf } from "./judge-links";
import { overlaps, type Leak } from "./leak";
import { maskSecrets } from "./mask-secrets";
import { findAddressLists } from "./rules/address-lists";
import { privateLinks, privateTarget } from "./rules/private-links";

/** How much of the text on each side of a value is read with it. */
const CONTEXT = 60;

/** What exports write for no value. Null and Nan, so spelt, are people's names. */
const MISSING = /^(?:undefined|Undefined|UNDEFINED|null|NULL|None|NONE|nil|NaN|nan|NaT|#?N\/A|n\/a|\\N)$/;

/** One to three words in the letter case of a name. */
const PLAIN_NAME = /^\p{Lu}\p{Ll}+(?:[ '’-]\p{Lu}\p{Ll}+){0,2}$/u;

interface Landing {
  use: MergeUse;
  before: string;
  after: string;
}

function landingsOf(draft: Draft, field: string): Landing[] {
  const landings = new Map<string, Landing>();
  for (const use of draft.mergeUses.filter((each) => each.field === field)) {
    const text = draft.surfaces.find(({ kind, index }) => kind === use.surface && index === use.index)?.text ?? "";
    const { start, end } = use.range;
    const before =
      text
        .slice(use.surface === "link" ? 0 : Math.max(0, start - CONTEXT), start)
        .split("\n\n")
        .at(-1) ?? "";
    const after = text.slice(end, end + CONTEXT).split("\n\n", 1)[0] ?? "";
    const key = JSON.stringify([use.surface === "link", use.fallback === null, before, after]);
    if (!landings.has(key)) landings.set(key, { use, before, after });
  }
  return [...landings.values()];
}

function findingAt(
  { tag, surface, index, range }: MergeUse,
  value: string,
  about: Pick<Finding, "clause" | "category" | "message" | "fix">,
): Finding {
  return {
    code: "FORBIDDEN_CONTENT",
    ...about,
    excerpt: tag,
    spans: [{ surface, index, ...range }],
    recipientValue: maskSecrets(value),
  };
}

/** Returns a function that judges one list value of a field in each place where the draft merges it. */
export function mergeValueChecker(draft: Draft, contract: Contract, field: string): (value: string) => Finding[] {
  const landings = landingsOf(draft, field);
  const ownSites = ownSitesOf(draft);
  const findForbiddenText = forbiddenTextFinder(contract);
  const isExcepted = exceptionsFor({ ...draft, links: [] }, contract);

  function leaksAt({ use, before, after }: Landing, value: string): Leak[] {
    const isInLink = use.surface === "link";
    const merged = isInLink && before !== "" ? encodeURIComponent(value.toWellFormed()) : value;
    const surface: Surface = {
      kind: use.surface,
      index: use.index,
      text: before + merged + after,
      code: [],
      quoted: [],
    };
    const range = { start: before.length, end: before.length + merged.length };
    const ofValue = { surface, ...range, clause: "forbid.categories", weight: "block" } as const;
    const leaks = findForbiddenText(surface);
    if (MISSING.test(value)) leaks.push({ ...ofValue, category: "brokenValues", name: "a missing value", fix: "" });
    findLeaks([PLAIN_NAME.test(value) && !value.includes(" ") ? { ...surface, text: "" } : surface], leaks);
    if (value.includes("@")) leaks.push(...findAddressLists(surface, ownSites));
    const url = isInLink ? surface.text : /https?:\/\/\S+/.exec(value)?.[0];
    const target = url === undefined ? undefined : privateTarget(url, ownSites);
    if (target) leaks.push({ ...ofValue, category: "privateLinks", fix: privateLinks.fix, ...target });
    return leaks.filter((leak) => leak.weight === "block" && overlaps(leak, range) && !isExcepted(leak));
  }

  function judgeEmpty(): Finding[] {
    const use = landings.find((landing) => landing.use.fallback === null)?.use;
    if (!use || !contract.forbid.categories.placeholders) return [];
    const message = `The field "${field}" is empty for some recipients, and its tag has no default.`;
    const fix = `Give the tag a default, as in {{ recipient.${field} | default: "…" }}, or fill the field in the list.`;
    return [findingAt(use, "", { clause: "forbid.categories", category: "placeholders", message, fix })];
  }

  return (written) => {
    const value = (/^[ -~]*$/.test(written) ? written : written.normalize("NFKC").replace(/\p{Cf}/gu, "")).trim();
    if (value === "") return judgeEmpty();
    const findings: Finding[] = [];
    for (const landing of landings) {
      for (const { clause, category, name } of leaksAt(landing, value)) {
        if (findings.some((finding) => finding.clause === clause && finding.category === category)) continue;
        const message = `For some recipients, the field "${field}" puts ${name} in the email.`;
        const fix = "Correct the value in the list, or leave the field out of the email.";
        findings.push(findingAt(landing.use, written, { clause, ...(category && { category }), message, fix }));
      }
    }
    return findings;
  };
}
