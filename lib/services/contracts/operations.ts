import { z } from "zod";
import { assertContractAccess } from "@/lib/auth/actor";
import { idSchema } from "@/lib/base/fields";
import { Refusal } from "@/lib/base/refusal";
import {
  findContract,
  loadCurrentVersion,
  loadVersion,
  markApproved,
  markRevoked,
  type LoadedVersion,
} from "@/lib/db/contracts";
import { appendReceipt } from "@/lib/db/receipts";
import type { Store } from "@/lib/db/store";
import { obsoletePlan } from "@/lib/gate/judge-requirement";
import { defineOperation, type OperationKind } from "@/lib/services/operations/operation";
import { invalidateOpenPlans } from "@/lib/services/sending/stop-plans";

async function proposedVersion(store: Store, input: { contract: string; version: number }): Promise<LoadedVersion> {
  const loaded = await loadVersion(store, input.contract, input.version);
  if (!loaded) throw new Refusal("NOT_FOUND", `${input.contract} has no version ${input.version}.`);
  if (loaded.state !== "proposed")
    throw new Refusal("CONFLICT", `Version ${input.version} is ${loaded.state}, so it cannot be approved.`);
  return loaded;
}

const approveContract = defineOperation({
  action: "approveContract",
  roles: ["founder"],
  input: z.strictObject({ contract: idSchema, version: z.int().min(1).max(1e9) }),
  async describe(store, { actor, input }) {
    assertContractAccess(actor, input.contract);
    const { contract, digest } = await proposedVersion(store, input);
    return {
      title: `Approve version ${input.version}?`,
      object: { kind: "contract", id: contract.id, title: contract.title },
      destination: contract.audience.lists.join(", "),
      consequences: ["Emails that meet it go out with nobody clicking."],
      confirmLabel: "Approve",
      basis: { digest, replaces: (await findContract(store, contract.id))?.approvedVersion },
    };
  },
  async run(tx, { app, actor, input }) {
    const loaded = await proposedVersion(tx, input);
    const { version, digest } = loaded;
    const at = app.clock.now();
    await markApproved(tx, loaded, at, actor.name);
    await appendReceipt(tx, {
      at,
      kind: "contractApproved",
      actor,
      contract: input.contract,
      facts: { version, digest },
    });
    await invalidateOpenPlans(
      tx,
      { app, actor },
      input.contract,
      obsoletePlan(`Version ${version} was approved after this plan was admitted.`),
    );
    return { id: input.contract, version, digest, state: "approved" };
  },
});

const revokeContract = defineOperation({
  action: "revokeContract",
  roles: ["founder"],
  input: z.strictObject({ contract: idSchema }),
  async describe(store, { actor, input }) {
    assertContractAccess(actor, input.contract);
    const current = await loadCurrentVersion(store, input.contract);
    if (current?.state !== "approved") throw new Refusal("CONFLICT", `No version of ${input.contract} is approved.`);
    return {
      title: `Revoke version ${current.version}?`,
      object: { kind: "contract", id: input.contract, title: current.contract.title },
      destination: current.contract.audience.lists.join(", "),
      consequences: ["Its open emails stop for good, and new ones are blocked until a version is approved."],
      confirmLabel: "Revoke",
      basis: current.version,
    };
  },
  async run(tx, { app, actor, input }) {
    await markRevoked(tx, input.contract);
    await appendReceipt(tx, {
      at: app.clock.now(),
      kind: "contractRevoked",
      actor,
      contract: input.contract,
      facts: {},
    });
    await invalidateOpenPlans(tx, { app, actor }, input.contract, obsoletePlan("The contract's approval was revoked."));
    return { id: input.contract, state: "revoked" };
  },
});

export const contractOperations: OperationKind[] = [approveContract, revokeContract];
