import type { Draft } from "@/lib/artifact/draft";
import { readArtifact } from "@/lib/artifact/read-artifact";
import type { Artifact } from "@/lib/artifact/schema";
import { counted, shorten } from "@/lib/base/text";
import { checkContent } from "@/lib/checks/check-content";
import { forbiddenTextFinder } from "@/lib/checks/forbidden-text";
import { maskSecrets } from "@/lib/checks/mask-secrets";
import { CATEGORY_WORDS } from "@/lib/contract/categories";
import type { Contract } from "@/lib/contract/schema";
import { quoted } from "@/lib/contract/wording";
import { CATEGORIES, type Category, type Finding } from "@/lib/verdict/finding";
import { exampleFrom, withoutPhrases } from "./example-from";
import { isBlockedFor, runExamples } from "./examples";
import { ruleFor, type Rule } from "./suggest-rules";

type Example = Contract["examples"][number];

export interface Complaint {
  instruction: Omit<Contract["instructions"][number], "clauses">;
  /** The email that was complained of. */
  artifact: Artifact;
  /** The words in it that must not come back. */
  phrases: string[];
  /** Whether the same words around other figures are forbidden too. */
  anyNumber: boolean;
  /** Emails that were admitted, newest first. The first that still passes becomes the control. */
  goodEmails: Artifact[];
}

/** A version that enforces the complaint, with what it adds in plain words; or why there can be none. */
export type DraftedVersion = { contract: Contract; additions: string[] } | { contract: null; reason: string };

const EARLIER_EMAIL = "An earlier email that was admitted";
const TRIMMED_EMAIL = "The same email without those words";

const findingsIn = (draft: Draft, contract: Contract): Finding[] => checkContent(draft, contract, {}).findings;

function withRules(contract: Contract, rules: Rule[], categories: Category[] = []): Contract {
  const { forbid } = contract;
  const grown = (list: string[], clause: Rule["clause"]): string[] => [
    ...new Set([...list, ...rules.filter((rule) => rule.clause === clause).map(({ value }) => value)]),
  ];
  return {
    ...contract,
    forbid: {
      ...forbid,
      categories: { ...forbid.categories, ...Object.fromEntries(categories.map((category) => [category, true])) },
      terms: grown(forbid.terms, "forbid.terms"),
      patterns: grown(forbid.patterns, "forbid.patterns"),
    },
  };
}

/** The rules that really find their phrase in the email. A phrase that holds a secret is never written into a contract. */
function rulesThatCatch(base: Contract, draft: Draft, { phrases, anyNumber }: Complaint): Rule[] {
  const bare = { ...base, forbid: { ...base.forbid, terms: [], patterns: [] } };
  const catches = (rule: Rule): boolean =>
    draft.surfaces.flatMap(forbiddenTextFinder(withRules(bare, [rule]))).length > 0;
  return phrases
    .filter((phrase) => maskSecrets(phrase) === phrase && !phrase.includes("••••"))
    .flatMap((phrase) => [ruleFor(phrase, anyNumber), ruleFor(phrase, false)].find(catches) ?? []);
}

/** The kinds of content that the phrases belong to, which catch more than the phrases alone. */
function categoriesThatCatch(base: Contract, draft: Draft, phrases: string[]): Category[] {
  const overlaps = (excerpt: string): boolean =>
    phrases.some((phrase) => phrase.includes(excerpt) || excerpt.includes(phrase));
  const found = findingsIn(draft, withRules(base, [], [...CATEGORIES]));
  return [
    ...new Set(found.flatMap(({ category, excerpt }) => (category && excerpt && overlaps(excerpt) ? [category] : []))),
  ];
}

async function findControl(contract: Contract, candidates: Example[]): Promise<Example | undefined> {
  for (const candidate of candidates) {
    const draft = await readArtifact(candidate.artifact);
    const artifact = exampleFrom(candidate.artifact, draft);
    if (findingsIn(await readArtifact(artifact), contract).length === 0) return { ...candidate, artifact };
  }
  return undefined;
}

/** A control that Ninelink picked may turn out to have the same fault, and loses those words. One that a person wrote stays. */
async function mendControls(contract: Contract, phrases: string[]): Promise<Contract> {
  const examples: Example[] = [];
  for (const example of contract.examples) {
    const { name, artifact } = example;
    if (name !== EARLIER_EMAIL && name !== TRIMMED_EMAIL) {
      examples.push(example);
      continue;
    }
    const candidates = [artifact, ...withoutPhrases(artifact, await readArtifact(artifact), phrases)];
    const mended = await findControl(
      contract,
      candidates.map((candidate) => ({ ...example, artifact: candidate })),
    );
    if (mended) examples.push(mended);
  }
  return { ...contract, examples };
}

async function examplesFor(
  contract: Contract,
  draft: Draft,
  complaint: Complaint,
  clauses: string[],
): Promise<Example[]> {
  const artifact = exampleFrom(complaint.artifact, draft, complaint.phrases);
  const findings = findingsIn(await readArtifact(artifact), contract);
  const because = clauses.find((clause) => findings.some((finding) => isBlockedFor(clause, finding)));
  if (because === undefined) return [];
  const mustBlock: Example = {
    name: `Never again: ${shorten(artifact.subject ?? "", 80)}`.trim(),
    expect: "block",
    because,
    artifact,
  };
  if (contract.examples.some(({ expect }) => expect === "admit")) return [mustBlock];
  const good =
    (name: string) =>
    (email: Artifact): Example => ({ name, expect: "admit", artifact: email });
  const control = await findControl(contract, [
    ...complaint.goodEmails.map(good(EARLIER_EMAIL)),
    ...withoutPhrases(artifact, draft, complaint.phrases).map(good(TRIMMED_EMAIL)),
  ]);
  return control ? [mustBlock, control] : [];
}

/** Drafts the version that answers a complaint: its instruction, clauses that catch the words, and examples. */
export async function draftVersion(base: Contract, complaint: Complaint): Promise<DraftedVersion> {
  if (complaint.phrases.length === 0)
    return {
      contract: null,
      reason: "Choose the words in the email, or type them in, so that a clause has something to catch.",
    };
  const draft = await readArtifact(complaint.artifact);
  const rules = rulesThatCatch(base, draft, complaint);
  const categories = categoriesThatCatch(base, draft, complaint.phrases);
  const clauses = [...new Set([...rules.map(({ clause }) => clause), ...categories])];
  if (clauses.length === 0) {
    return {
      contract: null,
      reason:
        "The email does not have these words as written. A recipient's own details differ in each copy, so leave those out.",
    };
  }
  const ruled = await mendControls(withRules(base, rules, categories), complaint.phrases);
  const examples = await examplesFor(ruled, draft, complaint, clauses);
  const contract = {
    ...ruled,
    instructions: [...base.instructions, { ...complaint.instruction, clauses }],
    examples: [...ruled.examples, ...examples],
  };
  const [obstacle] = (await runExamples(contract)).obstacles;
  if (obstacle) return { contract: null, reason: `${obstacle} Choose words that good emails do not use.` };
  const missed = complaint.phrases.length - rules.length;
  return {
    contract,
    additions: [
      ...rules.map(
        ({ clause, words }) => `Blocks ${quoted(words)}${clause === "forbid.patterns" ? ", whatever its numbers" : ""}`,
      ),
      ...(missed > 0
        ? [`Leaves out ${counted(missed, "phrase")} that the email does not have as written, or that holds a secret`]
        : []),
      ...categories
        .filter((category) => !base.forbid.categories[category])
        .map((category) => `Blocks ${CATEGORY_WORDS[category].covers}`),
      ...(examples.length === 0 ? ["Keeps no example, since no pair of a bad and a good email is at hand"] : []),
      ...examples.map(({ expect, name }) =>
        expect === "block"
          ? "Keeps this email as an example to block"
          : `Keeps an example to admit: ${name.toLowerCase()}`,
      ),
    ],
  };
}
