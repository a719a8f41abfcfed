import type { Token } from "./generated/sqlite/client";
import type { Store, Transaction } from "./store";

export type TokenRow = Token;

export function findLiveToken({ sql }: Store, hash: string): Promise<TokenRow | undefined> {
  return sql.get(`SELECT * FROM "Token" WHERE "hash" = ? AND "revokedAt" IS NULL`, [hash]);
}

export function findToken({ prisma }: Store, id: string): Promise<TokenRow | null> {
  return prisma.token.findUnique({ where: { id } });
}

export function listLiveTokens({ prisma }: Store): Promise<TokenRow[]> {
  return prisma.token.findMany({ where: { revokedAt: null }, orderBy: { createdAt: "desc" } });
}

export async function insertToken({ prisma }: Transaction, data: TokenRow): Promise<void> {
  await prisma.token.create({ data });
}

export async function markTokenRevoked({ prisma }: Transaction, id: string, revokedAt: number): Promise<void> {
  await prisma.token.update({ where: { id }, data: { revokedAt } });
}
