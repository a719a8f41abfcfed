import { isUtf8 } from "node:buffer";
import { shorten } from "@/lib/base/text";
import { decodeCharset } from "./charsets";
import type { MimePart } from "./parse-mime";

const TRANSFER_ENCODING = /^(?:|[78]-?bits?|binary|base64|quoted-printable)$/;
const ENCRYPTED_TYPE = /^(?:multipart\/encrypted|application\/(?:x-)?pkcs7-mime)$/;
/** These hide their text in ASCII escapes, so they look valid to a decoder that does not know them. */
const ESCAPED_CHARSET = /utf-?7|2022-(?:kr|cn)|^hz/i;
/** Names that postal-mime knows and TextDecoder does not. */
const CODE_PAGE_ALIAS = /^(?:x-)?(?:(?:cp|ms|windows|ibm)[-_]?(?:932|936|949|950|874)|uhc|euc_?(?:jp|kr)|shiftjis)$/i;

/** Why a part cannot be read as its recipient would read it, if it cannot. */
export function problemWith(part: MimePart): string | undefined {
  const type = shorten(part.contentType.parsed.value, 60);
  if (ENCRYPTED_TYPE.test(type)) return `The ${type} part is encrypted or sealed, so its text cannot be read.`;
  if (part.contentType.multipart) {
    return part.childNodes.length === 0 ? `The ${type} part has no parts: its boundary never appears.` : undefined;
  }
  const { encoding } = part.contentTransferEncoding;
  if (!TRANSFER_ENCODING.test(encoding))
    return `The ${type} part has the unknown transfer encoding "${shorten(encoding, 40)}".`;
  return /^text\/(?:plain|html)$/.test(type) ? problemWithText(part, type) : undefined;
}

function problemWithText(part: MimePart, type: string): string | undefined {
  const bytes = Buffer.from(part.content ?? new ArrayBuffer(0));
  const charset = part.contentType.parsed.params.charset || undefined;
  const unknownCharset = `The ${type} part is in the character set "${shorten(charset ?? "", 40)}", which cannot be decoded.`;
  if (bytes.includes("-----BEGIN PGP MESSAGE-----"))
    return `The ${type} part is encrypted, so its text cannot be read.`;
  if (ESCAPED_CHARSET.test(charset ?? "")) return unknownCharset;
  if (isUtf8(bytes)) return undefined;
  if (charset && !CODE_PAGE_ALIAS.test(charset) && decodeCharset(new Uint8Array(), charset) === undefined)
    return unknownCharset;
  return part.getTextContent().includes("\ufffd")
    ? `The ${type} part holds bytes that its character set does not have.`
    : undefined;
}
