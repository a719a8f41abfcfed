import { CATEGORIES, type Category } from "@/lib/verdict/finding";
import type { Contract } from "./schema";

/** Each kind of forbidden content, as a founder would name it. */
export const CATEGORY_WORDS: Record<Category, { label: string; covers: string }> = {
  diagnostics: {
    label: "Error messages",
    covers: "error codes, stack traces, log lines and reports on the health of workers",
  },
  placeholders: {
    label: "Unfilled blanks",
    covers: "merge tags left unfilled, translation keys and blanks such as [Your Name]",
  },
  brokenValues: {
    label: "Broken values",
    covers: "undefined, NaN, [object Object], Invalid Date and a greeting with no name",
  },
  modelResidue: {
    label: "AI leftovers",
    covers: "reasoning tags, tool calls, citation markers, refusals, assistant chatter and leaked prompts",
  },
  secrets: { label: "Secrets", covers: "keys, tokens and passwords in links" },
  personalData: {
    label: "Personal data",
    covers: "lists of other people's addresses, card numbers and a recipient's details in a link to another site",
  },
  testContent: { label: "Test content", covers: "filler Latin, “test email”, “do not send” and notes to self" },
  privateLinks: { label: "Private links", covers: "links to local, private or staging hosts, and to files or scripts" },
};

export function forbiddenCategories(contract: Contract): Category[] {
  return CATEGORIES.filter((category) => contract.forbid.categories[category]);
}

export function isCategory(name: string): name is Category {
  return CATEGORIES.some((category) => category === name);
}
