import { z } from "zod";
import { PERSON_ROLES } from "@/lib/base/roles";
import { deleteExpiredSessions, type PersonRow } from "@/lib/db/people";
import type { Store, Transaction } from "@/lib/db/store";
import type { Actor } from "./actor";
import type { AuthSettings } from "./create-auth";
import { loadAuth } from "./load-auth";

export const personRoleSchema = z.enum(PERSON_ROLES);

export function actorOfPerson({ id, name, role }: Pick<PersonRow, "id" | "name" | "role">): Actor {
  return { id, name, role: personRoleSchema.parse(role), contracts: null };
}

/** Nothing is cached, so a removal or a new role counts from the next request. */
export async function actorOfCookie(settings: AuthSettings, store: Store, cookie: string): Promise<Actor | undefined> {
  const { api } = await loadAuth(settings, store);
  const found = await api.getSession({ headers: new Headers({ cookie }) });
  return found ? actorOfPerson(found.user) : undefined;
}

/** Returns the Set-Cookie values that hold the new session. */
export async function openSession(settings: AuthSettings, tx: Transaction, personId: string): Promise<string[]> {
  const { api } = await loadAuth(settings, tx);
  await deleteExpiredSessions(tx);
  return (await api.openSession({ body: { personId }, returnHeaders: true })).headers.getSetCookie();
}

/** Returns the Set-Cookie values that clear it. */
export async function closeSession(settings: AuthSettings, tx: Transaction, cookie: string): Promise<string[]> {
  const { api } = await loadAuth(settings, tx);
  return (await api.signOut({ headers: new Headers({ cookie }), returnHeaders: true })).headers.getSetCookie();
}
