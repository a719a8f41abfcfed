import type { Person } from "./generated/sqlite/client";
import type { Store, Transaction } from "./store";

export type PersonRow = Person;

export function findPerson({ prisma }: Store, id: string): Promise<PersonRow | null> {
  return prisma.person.findUnique({ where: { id } });
}

export function findPersonByEmail({ prisma }: Store, email: string): Promise<PersonRow | null> {
  return prisma.person.findUnique({ where: { email } });
}

export function listPeople({ prisma }: Store, role?: string): Promise<PersonRow[]> {
  return prisma.person.findMany({ where: { role }, orderBy: { createdAt: "asc" } });
}

export async function deleteExpiredSessions({ prisma }: Transaction): Promise<void> {
  await prisma.session.deleteMany({ where: { expiresAt: { lt: new Date() } } });
}
