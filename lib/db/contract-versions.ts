import type { VersionState } from "@/lib/contract/schema";
import type { ContractVersion } from "./generated/sqlite/client";
import { insertRows } from "./sql";
import type { Store, Transaction } from "./store";

/** A version without its clauses. */
export type VersionRow = Omit<ContractVersion, "document">;

const omit = { document: true } as const;

export function findVersion({ prisma }: Store, contractId: string, version: number): Promise<VersionRow | null> {
  return prisma.contractVersion.findUnique({ where: { contractId_version: { contractId, version } }, omit });
}

/** Newest first. */
export function listVersions(
  { prisma }: Store,
  contractId: string,
  limit: number,
  states?: VersionState[],
): Promise<VersionRow[]> {
  const where = { contractId, state: states && { in: states } };
  return prisma.contractVersion.findMany({ where, omit, orderBy: { version: "desc" }, take: limit });
}

/** The approved version, or after a revocation the one that was. */
export async function lastApprovedVersion({ sql }: Store, contractId: string): Promise<number | null> {
  const row = await sql.get<{ version: number }>(
    `SELECT "version" FROM "ContractVersion" WHERE "contractId" = ? AND "state" IN ('approved', 'revoked')
      ORDER BY CASE "state" WHEN 'approved' THEN 0 ELSE 1 END, "approvedAt" DESC, "version" DESC LIMIT 1`,
    [contractId],
  );
  return row?.version ?? null;
}

type NewVersion = Pick<
  ContractVersion,
  "contractId" | "version" | "digest" | "document" | "proposedById" | "proposedByName" | "proposedAt"
>;

export async function insertVersion(
  { prisma, sql }: Transaction,
  data: NewVersion,
  title: string,
  corrections: string[],
): Promise<VersionRow> {
  const { contractId: id, version, proposedAt: createdAt } = data;
  await prisma.contract.upsert({
    where: { id },
    create: { id, title, latestVersion: version, createdAt },
    update: { latestVersion: version },
  });
  await insertRows(
    sql,
    "Citation",
    corrections.map((correctionId) => ({ contractId: id, version, correctionId })),
  );
  return prisma.contractVersion.create({ data: { ...data, state: "proposed" }, omit });
}

interface Decision {
  contractId: string;
  version: number;
  at: number;
  by: string;
}

export async function markApproved(
  tx: Transaction,
  { contractId, version, at, by }: Decision,
  title: string,
): Promise<void> {
  const data = {
    state: "approved",
    approvedAt: at,
    approvedByName: by,
    baseVersion: await lastApprovedVersion(tx, contractId),
  };
  await tx.prisma.contractVersion.updateMany({
    where: { contractId, state: "approved" },
    data: { state: "superseded" },
  });
  await tx.prisma.contractVersion.updateMany({ where: { contractId, version }, data });
  await tx.prisma.contract.update({ where: { id: contractId }, data: { approvedVersion: version, title } });
}

export async function markDeclined(
  tx: Transaction,
  { contractId, version, at, by }: Decision,
  declineReason: string,
): Promise<VersionRow> {
  const data = {
    state: "declined",
    declinedAt: at,
    declinedByName: by,
    declineReason,
    baseVersion: await lastApprovedVersion(tx, contractId),
  };
  return tx.prisma.contractVersion.update({ where: { contractId_version: { contractId, version } }, data, omit });
}

export async function markRevoked({ prisma }: Transaction, contractId: string): Promise<void> {
  await prisma.contractVersion.updateMany({ where: { contractId, state: "approved" }, data: { state: "revoked" } });
  await prisma.contract.update({ where: { id: contractId }, data: { approvedVersion: null } });
}
