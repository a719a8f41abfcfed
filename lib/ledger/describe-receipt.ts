import type { Leaf } from "./export-format";

/** "planAdmitted" as "Email admitted". */
export function kindInWords(kind: string): string {
  const words = kind.replace(/^plan/, "email").replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  return `${words.charAt(0).toUpperCase()}${words.slice(1)}`;
}

/** What a receipt says, in plain words and from its leaf alone, so that it holds nothing personal. */
export function describeReceipt(leaf: Leaf): string {
  return `${kindInWords(leaf.kind)}.`;
}
