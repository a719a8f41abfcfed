import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { Refusal } from "./refusal";

/** Decodes a file chunk by chunk; the last call takes no bytes. `start` is the file's first bytes. */
export function textDecoderFor(start: Uint8Array, name: string): (bytes?: Uint8Array) => string {
  const decoder = new TextDecoder(getBOMEncoding(start) ?? "utf-8", { fatal: true });
  return (bytes) => {
    try {
      return decoder.decode(bytes, { stream: bytes !== undefined });
    } catch {
      throw new Refusal("MALFORMED", `${name} is not UTF-8 text. Save it as UTF-8 ("CSV UTF-8" in a spreadsheet).`);
    }
  };
}

export function decodeText(bytes: Uint8Array, name = "The file"): string {
  const decode = textDecoderFor(bytes, name);
  return decode(bytes) + decode();
}
