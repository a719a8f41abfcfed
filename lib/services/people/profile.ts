import { z } from "zod";
import { Refusal } from "@/lib/base/refusal";
import { findPerson, findPersonByEmail, type PersonRow } from "@/lib/db/people";
import type { Store } from "@/lib/db/store";

export const LONGEST_PASSWORD = 256;

export const nameSchema = z.string().trim().min(1, "must not be empty").max(100);
export const passwordSchema = z.string().min(10, "must have at least 10 characters").max(LONGEST_PASSWORD);

export async function existingPerson(store: Store, id: string): Promise<PersonRow> {
  const person = await findPerson(store, id);
  if (!person) throw new Refusal("NOT_FOUND", "There is no such person.");
  return person;
}

export async function assertAddressIsFree(store: Store, email: string, ownerId: string | null): Promise<void> {
  const holder = await findPersonByEmail(store, email);
  if (holder && holder.id !== ownerId) throw new Refusal("CONFLICT", `Somebody already signs in as ${email}.`);
}
