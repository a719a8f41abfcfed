import { hash, timingSafeEqual } from "node:crypto";
import canonicalize from "canonicalize";

export function digestOfBytes(bytes: string | Uint8Array): string {
  return `sha256:${hash("sha256", bytes, "hex")}`;
}

/** `JSON.stringify` escapes a surrogate only where it stands alone. */
const ESCAPED_BACKSLASH_OR_SURROGATE = /(\\\\)|\\ud[89a-f][0-9a-f]{2}/g;

/** The RFC 8785 form of a JSON value. That has no place for half of a cut emoji, which counts as U+FFFD, as in UTF-8. */
export function canonicalJson(value: unknown): string {
  try {
    return canonicalize(value) ?? "null";
  } catch {
    const mended = JSON.stringify(value).replace(
      ESCAPED_BACKSLASH_OR_SURROGATE,
      (_, backslash) => backslash ?? "\ufffd",
    );
    return canonicalize(JSON.parse(mended)) ?? "null";
  }
}

export function digestOfJson(value: unknown): string {
  return digestOfBytes(canonicalJson(value));
}

/** Takes the same time wherever the two differ. */
export function isSameSecret(given: string, expected: string): boolean {
  return timingSafeEqual(hash("sha256", given, "buffer"), hash("sha256", expected, "buffer"));
}
