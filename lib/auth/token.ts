import { hash, randomBytes } from "node:crypto";
import { z } from "zod";
import { ROLES } from "@/lib/base/roles";
import type { Store } from "@/lib/db/store";
import { findLiveToken, findToken, type TokenRow } from "@/lib/db/tokens";
import type { Actor } from "./actor";

/** A token is 256 random bits, so a fast hash is enough. */
export const hashToken = (token: string): string => hash("sha256", token, "hex");

export const newToken = (): string => `nl_${randomBytes(32).toString("base64url")}`;

const roleSchema = z.enum(ROLES);

function actorOf({ id, name, role, contracts }: TokenRow): Actor {
  return { id, name, role: roleSchema.parse(role), contracts: contracts ? JSON.parse(contracts) : null };
}

export async function actorOfToken(store: Store, token: string): Promise<Actor | undefined> {
  const row = await findLiveToken(store, hashToken(token));
  return row && actorOf(row);
}

/** Undefined once the token has been revoked. */
export async function actorOfTokenId(store: Store, id: string): Promise<Actor | undefined> {
  const row = await findToken(store, id);
  return row?.revokedAt === null ? actorOf(row) : undefined;
}
