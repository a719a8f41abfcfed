import type { SignInLink } from "./generated/sqlite/client";
import type { Store, Transaction } from "./store";

export type LinkRow = SignInLink;

type LinkFilter = Partial<Pick<LinkRow, "id" | "hash" | "purpose" | "personId" | "issuerId">>;

export function listLiveLinks({ prisma }: Store, where: LinkFilter, now: number): Promise<LinkRow[]> {
  return prisma.signInLink.findMany({ where: { ...where, expiresAt: { gt: now } }, orderBy: { expiresAt: "asc" } });
}

export async function insertLink({ prisma }: Transaction, data: LinkRow, now: number): Promise<void> {
  await prisma.signInLink.deleteMany({ where: { expiresAt: { lte: now } } });
  await prisma.signInLink.create({ data });
}

/** Returns how many there were. */
export async function deleteLinks({ prisma }: Transaction, where: LinkFilter): Promise<number> {
  return (await prisma.signInLink.deleteMany({ where })).count;
}
