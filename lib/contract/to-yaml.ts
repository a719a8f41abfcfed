import { stringify } from "yaml";
import { CATEGORIES } from "@/lib/verdict/finding";
import type { Contract, ContractInput } from "./schema";

/** The defaults that are neither an empty list nor an empty group. */
const DEFAULTS = new Map<string, unknown>([
  ["value.judge", "off"],
  ...CATEGORIES.map((category) => [`forbid.categories.${category}`, true] as const),
  ["except.codeSamples", false],
  ["except.quotedText", false],
  ["sources.verify", false],
  ["cadence.timeZone", "UTC"],
  ["lineage.maxAge", "24h"],
]);

function prune(value: unknown, path: string): unknown {
  if (DEFAULTS.get(path) === value) return undefined;
  // An example's email stays as it was written, since an empty list there is part of the digest.
  if (typeof value !== "object" || value === null || path === "examples.artifact") return value;
  if (Array.isArray(value)) return value.length > 0 ? value.map((item) => prune(item, path)) : undefined;
  const kept = Object.entries(value)
    .map(([key, item]) => [key, prune(item, path ? `${path}.${key}` : key)] as const)
    .filter(([, item]) => item !== undefined);
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}

export const YAML_STYLE = { lineWidth: 0, aliasDuplicateObjects: false, blockQuote: "literal" } as const;

/** The contract as a person would write it: defaults left out, and the same digest when it is read back. */
export function contractToYaml(contract: Contract | ContractInput): string {
  return stringify(prune(contract, ""), YAML_STYLE);
}
