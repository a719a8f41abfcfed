import { SYSTEM } from "@/lib/auth/actor";
import { appendReceipt, type NewReceipt } from "@/lib/db/receipts";
import { VerdictRecomputer } from "@/lib/ledger/recompute-verdicts";
import { ExportVerifier, type VerifyOptions } from "@/lib/ledger/verify-export";
import type { Installation } from "@/lib/server/testing/installation";

export function append({ app }: Installation, ...receipts: Partial<NewReceipt>[]) {
  return app.db.write(async (tx) => {
    let index = -1;
    for (const receipt of receipts) {
      index = await appendReceipt(tx, { at: app.clock.now(), kind: "note", actor: SYSTEM, facts: {}, ...receipt });
    }
    return index;
  });
}

/** Verifies what a route answers, as `ninelink verify` does with the installation's key. */
export async function verifyAnswer(ninelink: Installation, route: string, options: VerifyOptions = {}) {
  const { key } = await ninelink.ok("writer", "GET /ledger");
  const verdicts = new VerdictRecomputer();
  const verifier = new ExportVerifier({ key, onReceipt: (leaf, records) => verdicts.read(leaf, records), ...options });
  for (const line of (await ninelink.call("founder", route)).text.split("\n")) await verifier.read(line);
  return { ...verifier.finish(), ...verdicts.tally };
}
