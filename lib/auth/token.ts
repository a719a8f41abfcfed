import { hash, randomBytes } from "node:crypto";
import { z } from "zod";
import { ROLES } from "@/lib/base/roles";
import type { Store } from "@/lib/db/store";
import { findLiveToken } from "@/lib/db/tokens";
import type { Actor } from "./actor";

/** A token is 256 random bits, so a fast hash is enough. */
export const hashToken = (token: string): string => hash("sha256", token, "hex");

export const newToken = (): string => `nl_${randomBytes(32).toString("base64url")}`;

const roleSchema = z.enum(ROLES);

export async function actorOfToken(store: Store, token: string): Promise<Actor | undefined> {
  const row = await findLiveToken(store, hashToken(token));
  return (
    row && {
      id: row.id,
      name: row.name,
      role: roleSchema.parse(row.role),
      contracts: row.contracts ? JSON.parse(row.contracts) : null,
    }
  );
}
