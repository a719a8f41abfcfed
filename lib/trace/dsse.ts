import { createPublicKey, verify, type KeyObject } from "node:crypto";
import { z } from "zod";
import { Refusal } from "@/lib/base/refusal";

export const envelopeSchema = z.object({
  payloadType: z.string(),
  payload: z.string(),
  signatures: z
    .array(z.object({ sig: z.string() }))
    .max(16)
    .default([]),
});
export type Envelope = z.infer<typeof envelopeSchema>;

const SIGNING_KEY_TYPES = ["ed25519", "ec", "rsa"];
const CURVE_HASHES: Record<string, string> = { secp384r1: "sha384", secp521r1: "sha512" };

export function readPublicKey(pem: string): KeyObject {
  // Node would derive the public half of a private key, which must never be stored.
  if (pem.includes("PRIVATE KEY")) throw new Refusal("MALFORMED", "That is a private key. Give its public half.");
  const refusal = new Refusal("MALFORMED", "The key must be an Ed25519, ECDSA or RSA public key in PEM form.");
  let key: KeyObject;
  try {
    key = createPublicKey(pem.trim());
  } catch {
    throw refusal;
  }
  if (!SIGNING_KEY_TYPES.includes(key.asymmetricKeyType ?? "")) throw refusal;
  return key;
}

/** DSSE's pre-authentication encoding, which is what gets signed. */
export function signedBytesOf({ payloadType, payload }: Omit<Envelope, "signatures">): Buffer {
  const body = Buffer.from(payload, "base64");
  return Buffer.concat([Buffer.from(`DSSEv1 ${Buffer.byteLength(payloadType)} ${payloadType} ${body.length} `), body]);
}

export function isSignedBy(envelope: Envelope, key: KeyObject): boolean {
  const curve = key.asymmetricKeyDetails?.namedCurve ?? "";
  const algorithm = key.asymmetricKeyType === "ed25519" ? null : (CURVE_HASHES[curve] ?? "sha256");
  const signed = signedBytesOf(envelope);
  return envelope.signatures.some(({ sig }) => verify(algorithm, signed, key, Buffer.from(sig, "base64")));
}
