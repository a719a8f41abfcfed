import type { Destination } from "./generated/sqlite/client";
import type { Store, Transaction } from "./store";

export type DestinationRow = Destination;

/** There are few, and a worker reads them every second. */
export function listDestinations({ sql }: Store): Promise<DestinationRow[]> {
  return sql.all(`SELECT * FROM "Destination" ORDER BY "createdAt", "id"`);
}

export function findDestination({ prisma }: Store, id: string): Promise<DestinationRow | null> {
  return prisma.destination.findUnique({ where: { id } });
}

export async function insertDestination({ prisma }: Transaction, data: DestinationRow): Promise<void> {
  await prisma.destination.create({ data });
}

export async function deleteDestination({ prisma }: Transaction, id: string): Promise<void> {
  await prisma.destination.delete({ where: { id } });
}

/** Changes a destination only if nobody has since `turn`, and says whether it did. */
export async function advanceDestination(
  { prisma }: Transaction,
  { id, turn }: Pick<DestinationRow, "id" | "turn">,
  changes: Partial<DestinationRow>,
): Promise<boolean> {
  const { count } = await prisma.destination.updateMany({ where: { id, turn }, data: { ...changes, turn: turn + 1 } });
  return count === 1;
}
