import { assertContractAccess, type Actor } from "@/lib/auth/actor";
import { canonicalJson } from "@/lib/base/digest";
import { digestOfContract } from "@/lib/contract/digest";
import type { Contract } from "@/lib/contract/schema";
import { insertVersion, listVersions } from "@/lib/db/contracts";
import { appendReceipt } from "@/lib/db/receipts";
import type { App } from "@/lib/services/app";
import type { VersionView } from "./read-contract";

/** Content that is already approved or waiting keeps its number. Any other gets a new one. */
export async function proposeVersion(app: App, actor: Actor, contract: Contract): Promise<VersionView> {
  const { id } = contract;
  assertContractAccess(actor, id);
  const [digest, document] = [digestOfContract(contract), canonicalJson(contract)];
  return app.db.write(async (tx) => {
    const versions = await listVersions(tx, id);
    const same = versions.find((known) => known.digest === digest && ["proposed", "approved"].includes(known.state));
    if (same) return { id, version: same.version, digest, state: same.state };
    const [at, version] = [app.clock.now(), (versions[0]?.version ?? 0) + 1];
    await insertVersion(tx, contract.title, {
      contractId: id,
      version,
      digest,
      document,
      state: "proposed",
      proposedById: actor.id,
      proposedByName: actor.name,
      proposedAt: at,
    });
    await appendReceipt(tx, {
      at,
      kind: "contractProposed",
      actor,
      contract: id,
      facts: { version, digest },
      records: [{ content: document }],
    });
    return { id, version, digest, state: "proposed" };
  });
}
