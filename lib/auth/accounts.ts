import type { PersonRow } from "@/lib/db/people";
import type { Store, Transaction } from "@/lib/db/store";
import type { Auth, AuthSettings } from "./create-auth";
import { loadAuth } from "./load-auth";

type Details = Pick<PersonRow, "name" | "email" | "role">;

async function contextOf(settings: AuthSettings, store: Store): Auth["$context"] {
  return (await loadAuth(settings, store)).$context;
}

/** Slow on purpose, so call it before the write. */
export async function hashPassword(settings: AuthSettings, store: Store, password: string): Promise<string> {
  return (await contextOf(settings, store)).password.hash(password);
}

export async function passwordHashOf(
  settings: AuthSettings,
  store: Store,
  personId: string,
): Promise<string | undefined> {
  const { internalAdapter } = await contextOf(settings, store);
  return (await internalAdapter.findCredentialAccount(personId))?.password ?? undefined;
}

/** It takes as long with no hash, so the time of an answer does not tell who has an account. */
export async function passwordMatches(
  settings: AuthSettings,
  store: Store,
  password: string,
  hash?: string,
): Promise<boolean> {
  const hasher = (await contextOf(settings, store)).password;
  return hash ? hasher.verify({ password, hash }) : hasher.hash(password).then(() => false);
}

/** Returns the new person's id. */
export async function createAccount(
  settings: AuthSettings,
  tx: Transaction,
  details: Details,
  hash: string,
): Promise<string> {
  const { internalAdapter } = await contextOf(settings, tx);
  const { id } = await internalAdapter.createUser({ ...details, emailVerified: false }, { method: "email-password" });
  await internalAdapter.linkAccount({ userId: id, accountId: id, providerId: "credential", password: hash });
  return id;
}

export async function updateAccount(
  settings: AuthSettings,
  tx: Transaction,
  personId: string,
  details: Partial<Details>,
): Promise<void> {
  await (await contextOf(settings, tx)).internalAdapter.updateUser(personId, details);
}

/** Ends every session that the old password opened. */
export async function replacePassword(
  settings: AuthSettings,
  tx: Transaction,
  personId: string,
  hash: string,
): Promise<void> {
  const { internalAdapter } = await contextOf(settings, tx);
  await internalAdapter.updatePassword(personId, hash);
  await internalAdapter.deleteUserSessions(personId);
}

/** Their password and sessions go too. */
export async function deleteAccount(settings: AuthSettings, tx: Transaction, personId: string): Promise<void> {
  await (await contextOf(settings, tx)).internalAdapter.deleteUser(personId);
}
