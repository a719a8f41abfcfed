import { sign, type KeyObject } from "node:crypto";
import { signedBytesOf } from "../dsse";

export const COMMIT = "a".repeat(40);
export const IMAGE = "c".repeat(64);

export const statement = (changes: object = {}) => ({
  _type: "https://in-toto.io/Statement/v1",
  subject: [{ name: "mailer", digest: { sha256: IMAGE } }],
  predicateType: "https://slsa.dev/provenance/v1",
  predicate: {
    buildDefinition: {
      resolvedDependencies: [
        { uri: "pkg:npm/left-pad@1.3.0", digest: { sha1: "f".repeat(40) } },
        { uri: "git+https://git.example/mailer", digest: { gitCommit: COMMIT } },
      ],
    },
    runDetails: { builder: { id: "https://ci.example/builder" } },
  },
  ...changes,
});

export function envelopeOf(content: object, privateKey: KeyObject) {
  const payload = Buffer.from(JSON.stringify(content)).toString("base64");
  const unsigned = { payloadType: "application/vnd.in-toto+json", payload };
  const algorithm = privateKey.asymmetricKeyType === "ed25519" ? null : "sha256";
  return {
    ...unsigned,
    signatures: [{ sig: sign(algorithm, signedBytesOf(unsigned), privateKey).toString("base64") }],
  };
}
