import { generateKeyPairSync } from "node:crypto";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startInstallation, type Installation } from "@/lib/server/testing/installation";
import { COMMIT, envelopeOf, IMAGE, statement } from "@/lib/trace/testing/provenance";

let ninelink: Installation;
beforeAll(async () => void (ninelink = await startInstallation({ workers: [] })));
afterAll(() => ninelink.stop());

const sha = (digit: string) => `sha256:${digit.repeat(64)}`;

async function deployed() {
  const notes = await ninelink.contract({ clauses: { lineage: { require: ["runtime"] } } });
  const requirement = notes.approved.digest;
  const attest = (link: string, inputs: object, output: string) =>
    ninelink.call("builder", "POST /attestations", {
      contract: notes.id,
      link,
      inputs,
      output,
      transformer: "ci@1",
      result: "pass",
    });
  const runtime = (output: string) => attest("runtime", { image: `sha256:${IMAGE}`, config: sha("b") }, output);
  const config = (output: string) => attest("config", { requirement }, output);
  await runtime(sha("d"));
  await ninelink.ok("builder", `POST /attestations?contract=${notes.id}`, statement());
  await config(sha("b"));
  await attest("code", { requirement }, `gitCommit:${COMMIT.toUpperCase()}`);
  return { notes, attest, runtime, config };
}

test.each([
  ["runtime", "d"],
  ["config", "b"],
] as const)("the same %s leaves a plan alone, and another ends it at once", async (link, digit) => {
  const build = await deployed();
  const { id, state } = await build.notes.submit({ runtime: sha("d") });
  expect(state).toBe("staged");
  expect((await build[link](sha(digit))).body.invalidated).toBe(0);
  expect((await build[link](sha("e"))).body.invalidated).toBe(1);
  await build[link](sha(digit));
  expect(await ninelink.ok("agent", `GET /plans/${id}`)).toMatchObject({
    state: "invalidated",
    findings: [{ code: "UNPROVEN_LINK" }],
  });
});

test("a bad attestation is refused with its cause, and leaves no receipt", async () => {
  const { notes, attest } = await deployed();
  const limited = await ninelink.newToken("builder", "limited", ["another"]);
  const { size } = await ninelink.ok("founder", "GET /ledger");
  expect((await attest("image", { config: sha("b") }, sha("c"))).body.detail).toMatch(
    /inputs\.config is no input of image/,
  );
  expect((await attest("code", {}, "main")).body.detail).toMatch(/output must be sha256/);
  expect((await ninelink.call("builder", "POST /attestations", statement())).body.detail).toMatch(/Name the contract/);
  expect((await ninelink.call("builder", "POST /attestations?contract=absent", statement())).status).toBe(404);
  expect((await ninelink.call(limited, `POST /attestations?contract=${notes.id}`, statement())).status).toBe(403);
  expect((await ninelink.ok("founder", "GET /ledger")).size).toBe(size);
});

test("a signature is verified only while its key is configured", async () => {
  const { notes } = await deployed();
  const builder = await ninelink.newToken("builder", "ci", [notes.id]);
  const { publicKey, privateKey } = generateKeyPairSync("ed25519");
  const verifier = async () =>
    (await ninelink.ok(builder, "POST /attestations", envelopeOf(statement(), privateKey))).links[2].verifier;

  expect(await verifier()).toBe("pass, signature not verified");
  const key = await ninelink.ok("founder", "POST /attestation-keys", {
    name: "CI",
    pem: publicKey.export({ format: "pem", type: "spki" }),
  });
  expect(await verifier()).toBe("pass, signature verified");
  await ninelink.ok("founder", `DELETE /attestation-keys/${key.id}`);
  expect(await verifier()).toBe("pass, signature not verified");
});
