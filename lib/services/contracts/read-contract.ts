import { assertContractAccess, type Actor } from "@/lib/auth/actor";
import { Refusal } from "@/lib/base/refusal";
import { findContract, listVersions } from "@/lib/db/contracts";
import type { App } from "@/lib/services/app";

export interface VersionView {
  id: string;
  version: number;
  digest: string;
  state: string;
}

export async function readContract(
  app: App,
  actor: Actor,
  id: string,
): Promise<{ id: string; title: string; versions: VersionView[]; approved: VersionView | null }> {
  assertContractAccess(actor, id);
  const contract = await findContract(app.db.read, id);
  if (!contract) throw new Refusal("NOT_FOUND", `There is no contract ${id}.`);
  const versions = (await listVersions(app.db.read, id)).map(({ version, digest, state }) => ({
    id,
    version,
    digest,
    state,
  }));
  return { id, title: contract.title, versions, approved: versions.find(({ state }) => state === "approved") ?? null };
}
