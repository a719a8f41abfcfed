import { ADDRESS_IN_TEXT, AT_SIGN } from "./address-pattern";

/** A link inside a link is escaped twice. */
const PERCENT_ESCAPE = /%(?:25)?([2-7][\da-f])/gi;
const AT_SIGN_OR_ESCAPE = new RegExp(`${AT_SIGN.source}|${PERCENT_ESCAPE.source}`, "i");
const BASE64_RUN = /[A-Za-z0-9+/]{24}[A-Za-z0-9+/\r\n]*/g;
/** A packet holds a message, which holds a forwarded one, which holds a file. */
const MOST_WRAPPINGS = 4;

const fromHex = (_escape: string, code: string): string => String.fromCharCode(parseInt(code, 16));

/** The addresses in a text, in lower case, however a link has escaped them. */
export function addressesInText(text: string): string[] {
  if (!AT_SIGN.test(text)) return [];
  // The pattern is slow, so it reads only the lines that can hold an address.
  const lines = text
    .split("\n")
    .filter((line) => AT_SIGN_OR_ESCAPE.test(line))
    .flatMap((line) => [...new Set([line, line.replace(PERCENT_ESCAPE, fromHex).replace(/＠|&#64;/g, "@")])])
    .filter((line) => AT_SIGN.test(line));
  const found = lines.flatMap((line) => line.toLowerCase().match(ADDRESS_IN_TEXT) ?? []);
  // In a link, the pattern also takes the name of the parameter.
  return found.flatMap((each) => [each, each.replace(/^.*[=#]/, "")]);
}

/** Whether a file holds the address: as text of any width, or in quoted-printable or base64, at any depth. */
export function fileMentions(bytes: Uint8Array, address: string, wrappings = MOST_WRAPPINGS): boolean {
  const text = Buffer.from(bytes).toString().replaceAll("\0", "");
  const unquoted = text.replace(/=\r?\n/g, "").replace(/=([2-7][\dA-F])/g, fromHex);
  const domain = address.slice(address.lastIndexOf("@") + 1);
  if ([text, unquoted].some((form) => form.toLowerCase().includes(domain) && addressesInText(form).includes(address)))
    return true;
  const runs = wrappings > 0 ? (text.match(BASE64_RUN) ?? []) : [];
  return runs.some((run) => fileMentions(Buffer.from(run, "base64"), address, wrappings - 1));
}
