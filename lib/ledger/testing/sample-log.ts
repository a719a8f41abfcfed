import { generateKeyPairSync } from "node:crypto";
import { signCheckpoint } from "../checkpoint";
import { sealReceipt } from "../leaf";
import { rootOf } from "../merkle";
import { verifierKeyOf, type NoteSigner } from "../signed-note";

export const newSigner = (): NoteSigner => ({
  name: "log.example",
  privateKey: generateKeyPairSync("ed25519").privateKey,
});

/** An export of `size` receipts with a record each. Logs with the same `story` share their beginning. */
export function sampleLog(size: number, signer: NoteSigner, story = "a") {
  const receipts = Array.from({ length: size }, (_, index) => {
    const record = { salt: `5a17${index}`, content: `reply ${index}` };
    const actor = { id: "broker", role: "system" };
    const sealed = sealReceipt({ index, at: index, kind: "note", actor, facts: { story }, records: [record] });
    return { ...sealed, recordLine: JSON.stringify({ record: 0, ...record }) };
  });
  const hashes = receipts.map(({ leafHash }) => leafHash);
  const last = { checkpoint: signCheckpoint({ size, root: rootOf(hashes) }, signer), key: verifierKeyOf(signer) };
  return {
    hashes,
    last,
    lines: [...receipts.map(({ line }) => line), JSON.stringify(last)],
    withRecords: [...receipts.flatMap(({ line, recordLine }) => [line, recordLine]), JSON.stringify(last)],
  };
}
