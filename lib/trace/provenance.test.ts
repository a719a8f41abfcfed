import { generateKeyPairSync } from "node:crypto";
import { expect, test } from "vitest";
import { readPublicKey, signedBytesOf } from "./dsse";
import { readProvenance } from "./provenance";
import { COMMIT, envelopeOf, IMAGE, statement } from "./testing/provenance";

const ecdsa = generateKeyPairSync("ec", { namedCurve: "P-256" });
const ed25519 = generateKeyPairSync("ed25519");
const envelope = envelopeOf(statement(), ecdsa.privateKey);
const noKeys = { keys: [] };

test.each([
  ["a bare statement", statement(), "none"],
  ["an envelope", envelope, "notVerified"],
  [
    "a Sigstore bundle",
    { mediaType: "application/vnd.dev.sigstore.bundle.v0.3+json", dsseEnvelope: envelope },
    "notVerified",
  ],
  ["npm's list", { attestations: [{ bundle: { dsseEnvelope: envelope } }] }, "notVerified"],
  ["gcloud's summary", { provenance_summary: { provenance: [{ envelope }] } }, "notVerified"],
])("%s attests the image", (_, document, signature) => {
  expect(readProvenance(document, noKeys)).toEqual({
    link: "image",
    inputs: { code: `gitCommit:${COMMIT}` },
    output: `sha256:${IMAGE}`,
    transformer: "https://ci.example/builder",
    result: "pass",
    signature,
  });
});

test("a signature is verified only by the key that made it, over the payload that it signed", () => {
  const signature = (document: object, ...keys: (typeof ecdsa)[]) =>
    readProvenance(document, { keys: keys.map(({ publicKey }) => publicKey) }).signature;
  const { payload } = envelopeOf(statement({ predicate: {} }), ecdsa.privateKey);
  expect(signature(envelope, ed25519, ecdsa)).toBe("verified");
  expect(signature(envelopeOf(statement(), ed25519.privateKey), ecdsa, ed25519)).toBe("verified");
  expect(signature(envelope, ed25519)).toBe("notVerified");
  expect(signature({ ...envelope, payload }, ecdsa)).toBe("notVerified");
  expect(signedBytesOf({ payloadType: "text/é", payload: btoa("hi") }).toString()).toBe("DSSEv1 7 text/é 2 hi");
});

test("older provenance names its commit elsewhere, and provenance with none names no input", () => {
  const older = (predicate: object) => statement({ predicateType: "https://slsa.dev/provenance/v0.2", predicate });
  const configSource = { digest: { sha1: COMMIT.toUpperCase() } };
  expect(readProvenance(older({ invocation: { configSource } }), noKeys).inputs).toEqual({
    code: `gitCommit:${COMMIT}`,
  });
  expect(readProvenance(older({ materials: "none" }), noKeys).inputs).toEqual({});
});

test("of several subjects one must be named, and a statement that is not provenance proves nothing", () => {
  const two = statement({ subject: [...statement().subject, { name: "docs", digest: { sha256: "d".repeat(64) } }] });
  const docs = statement({ subject: two.subject.slice(1) });
  expect(readProvenance([docs, statement()], { keys: [], subject: "mailer" }).output).toBe(`sha256:${IMAGE}`);
  expect(() => readProvenance(two, noKeys)).toThrow(/mailer, docs/);
  expect(readProvenance(two, { keys: [], subject: "mailer" }).output).toBe(`sha256:${IMAGE}`);
  expect(() => readProvenance(statement({ predicateType: "https://spdx.dev/Document" }), noKeys)).toThrow(/spdx/);
});

test("a private key is never taken for a public one", () => {
  expect(() => readPublicKey(String(ecdsa.privateKey.export({ format: "pem", type: "pkcs8" })))).toThrow(/private key/);
  expect(() => readPublicKey("hello")).toThrow(/PEM/);
});
