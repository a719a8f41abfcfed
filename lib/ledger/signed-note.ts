import { createPublicKey, hash, sign, verify, type KeyObject } from "node:crypto";
import { Refusal } from "@/lib/base/refusal";

// The format is c2sp.org/signed-note, with its Ed25519 signature type.
const ED25519 = 0x01;
const KEY_ID_BYTES = 4;
const VERIFIER_KEY = /^([^\s+]+)\+([0-9a-f]{8})\+([A-Za-z0-9+/]{44})$/;
const SIGNATURE_LINE = /^— ([^\s+]+) ([A-Za-z0-9+/]+=*)$/;

export interface NoteSigner {
  name: string;
  privateKey: KeyObject;
}

export interface NoteVerifier {
  name: string;
  keyId: Buffer;
  publicKey: KeyObject;
}

function keyIdOf(name: string, typedKey: Buffer): Buffer {
  return hash("sha256", Buffer.concat([Buffer.from(`${name}\n`), typedKey]), "buffer").subarray(0, KEY_ID_BYTES);
}

function typedKeyOf({ privateKey }: NoteSigner): Buffer {
  const { x = "" } = createPublicKey(privateKey).export({ format: "jwk" });
  return Buffer.concat([Buffer.of(ED25519), Buffer.from(x, "base64url")]);
}

/** The signer's public key, as `name+id+key`. */
export function verifierKeyOf(signer: NoteSigner): string {
  const typedKey = typedKeyOf(signer);
  return `${signer.name}+${keyIdOf(signer.name, typedKey).toString("hex")}+${typedKey.toString("base64")}`;
}

export function readVerifierKey(text: string): NoteVerifier {
  const [, name = "", id, encoded = ""] = VERIFIER_KEY.exec(text.trim()) ?? [];
  const typedKey = Buffer.from(encoded, "base64");
  const keyId = keyIdOf(name, typedKey);
  if (typedKey[0] !== ED25519 || keyId.toString("hex") !== id) {
    throw new Refusal("MALFORMED", "The key is not a log's public key, which has the form name+id+base64.");
  }
  const x = typedKey.subarray(1).toString("base64url");
  return { name, keyId, publicKey: createPublicKey({ format: "jwk", key: { kty: "OKP", crv: "Ed25519", x } }) };
}

/** `text` ends with a newline. */
export function signNote(text: string, signer: NoteSigner): string {
  const signature = sign(null, Buffer.from(text), signer.privateKey);
  const stamp = Buffer.concat([keyIdOf(signer.name, typedKeyOf(signer)), signature]);
  return `${text}\n— ${signer.name} ${stamp.toString("base64")}\n`;
}

/** The note's text if this key signed it. Signatures of other keys, such as a witness's, are passed over. */
export function openNote(note: string, verifier: NoteVerifier): string | undefined {
  const split = note.lastIndexOf("\n\n");
  if (split < 0 || !note.endsWith("\n")) return undefined;
  const text = note.slice(0, split + 1);
  const isSigned = (line: string): boolean => {
    const [, name, encoded = ""] = SIGNATURE_LINE.exec(line) ?? [];
    const stamp = Buffer.from(encoded, "base64");
    return (
      name === verifier.name &&
      stamp.subarray(0, KEY_ID_BYTES).equals(verifier.keyId) &&
      verify(null, Buffer.from(text), verifier.publicKey, stamp.subarray(KEY_ID_BYTES))
    );
  };
  return note
    .slice(split + 2, -1)
    .split("\n")
    .some(isSigned)
    ? text
    : undefined;
}
