import { ADDRESS_IN_TEXT } from "./address-pattern";

/** Hides every email address but those in `keep`, which are in lower case. */
export function maskAddresses(text: string, keep: readonly string[] = []): string {
  if (!/[@＠]|%40|&#64;/.test(text)) return text;
  return text.replace(ADDRESS_IN_TEXT, (address) => (keep.includes(address.toLowerCase()) ? address : "[address]"));
}
