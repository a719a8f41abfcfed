import type { Actor } from "@/lib/auth/actor";
import { Refusal } from "@/lib/base/refusal";
import { findAudience, type AudienceRow } from "@/lib/db/audiences";
import { loadCurrentVersion } from "@/lib/db/contracts";
import type { Store } from "@/lib/db/store";

/** A token that is limited to some contracts reaches only the lists that their approved versions name. */
export async function mayUseList(store: Store, { contracts }: Actor, id: string): Promise<boolean> {
  if (contracts === null) return true;
  const versions = await Promise.all(contracts.map((contract) => loadCurrentVersion(store, contract)));
  return versions.some((version) => version?.state === "approved" && version.contract.audience.lists.includes(id));
}

export async function assertListAccess(store: Store, actor: Actor, id: string): Promise<void> {
  if (!(await mayUseList(store, actor, id)))
    throw new Refusal("FORBIDDEN", `None of this token's contracts has an approved version that names the list ${id}.`);
}

export async function existingList(store: Store, actor: Actor, id: string): Promise<AudienceRow> {
  await assertListAccess(store, actor, id);
  const list = await findAudience(store, id);
  if (!list) throw new Refusal("NOT_FOUND", `There is no list ${id}.`);
  return list;
}
