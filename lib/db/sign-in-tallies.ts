import type { SignInTally } from "./generated/sqlite/client";
import type { Store, Transaction } from "./store";

export function findSignInTally({ prisma }: Store, key: string, now: number): Promise<SignInTally | null> {
  return prisma.signInTally.findFirst({ where: { key, resetsAt: { gt: now } } });
}

export async function tallySignIn({ prisma }: Transaction, key: string, now: number, resetsAt: number): Promise<void> {
  await prisma.signInTally.deleteMany({ where: { resetsAt: { lte: now } } });
  await prisma.signInTally.upsert({
    where: { key },
    create: { key, attempts: 1, resetsAt },
    update: { attempts: { increment: 1 } },
  });
}

export async function clearSignInTally({ prisma }: Transaction, key: string): Promise<void> {
  await prisma.signInTally.deleteMany({ where: { key } });
}
