import { Refusal } from "@/lib/base/refusal";
import type { Role } from "@/lib/base/roles";

/** Who is acting: a person, a token, or Ninelink itself. */
export interface Actor {
  /** Opaque, since receipts keep it for ever. */
  id: string;
  name: string;
  role: Role | "system";
  /** The contracts that it is limited to, or null for all. */
  contracts: string[] | null;
}

export const SYSTEM: Actor = { id: "ninelink", name: "Ninelink", role: "system", contracts: null };

/** Whoever can run commands on the data folder. */
export const OPERATOR: Actor = { id: "command-line", name: "The command line", role: "system", contracts: null };

export function mayUseContract(actor: Actor, contractId: string): boolean {
  return actor.contracts === null || actor.contracts.includes(contractId);
}

export function assertContractAccess(actor: Actor, contractId: string): void {
  if (!mayUseContract(actor, contractId))
    throw new Refusal("FORBIDDEN", `This token may not use the contract ${contractId}.`);
}

export function assertRole(actor: Actor, roles: readonly Role[], doing = "do this"): void {
  if (actor.role !== "system" && !roles.includes(actor.role)) {
    throw new Refusal("FORBIDDEN", `The ${actor.role} role may not ${doing}. It needs: ${roles.join(", ")}.`);
  }
}

/** For what reaches beyond any one contract. */
export function assertUnlimited(actor: Actor): void {
  if (actor.contracts)
    throw new Refusal("FORBIDDEN", "This token is limited to some contracts, and this concerns them all.");
}

/** Agents and writers get a sample recipient in place of anybody's address or fields. */
export function maySeeRecipients({ role }: Actor): boolean {
  return role === "founder" || role === "reviewer" || role === "system";
}
