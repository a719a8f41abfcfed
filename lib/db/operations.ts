import type { Operation } from "./generated/sqlite/client";
import type { Store, Transaction } from "./store";

export type OperationRow = Operation;

export function findOperation({ prisma }: Store, id: string): Promise<OperationRow | null> {
  return prisma.operation.findUnique({ where: { id } });
}

export async function insertOperation({ prisma }: Transaction, data: OperationRow): Promise<void> {
  await prisma.operation.create({ data });
}

/** Its input may name a person, and is of no further use. */
export async function markOperationUsed({ prisma }: Transaction, id: string, usedAt: number): Promise<void> {
  await prisma.operation.update({ where: { id }, data: { usedAt, input: "{}" } });
}

export async function deleteOperationsExpiredBy({ prisma }: Transaction, at: number): Promise<void> {
  await prisma.operation.deleteMany({ where: { expiresAt: { lt: at } } });
}
