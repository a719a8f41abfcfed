import { hash } from "node:crypto";
import canonicalize from "canonicalize";

export function digestOfBytes(bytes: string | Uint8Array): string {
  return `sha256:${hash("sha256", bytes, "hex")}`;
}

/** The RFC 8785 form of a JSON value. */
export function canonicalJson(value: unknown): string {
  return canonicalize(value) ?? "null";
}

export function digestOfJson(value: unknown): string {
  return digestOfBytes(canonicalJson(value));
}
