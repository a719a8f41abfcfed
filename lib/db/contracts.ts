import { LRUCache } from "lru-cache";
import { contractSchema, type Contract, type VersionState } from "@/lib/contract/schema";
import type { Contract as ContractModel, ContractVersion } from "./generated/sqlite/client";
import type { Store, Transaction } from "./store";

export type ContractRow = ContractModel;
export type VersionRow = ContractVersion;

/** One version of a contract, with its clauses. */
export interface LoadedVersion {
  version: number;
  digest: string;
  state: VersionState;
  approvedAt: number | null;
  contract: Contract;
}

// A digest names its document for good, so this can never be out of date.
const parsedByDigest = new LRUCache<string, Contract>({ max: 200 });

async function withClauses(
  { sql }: Store,
  id: string,
  head: Omit<LoadedVersion, "contract"> | undefined,
): Promise<LoadedVersion | undefined> {
  if (!head) return undefined;
  let contract = parsedByDigest.get(head.digest);
  if (!contract) {
    const row = await sql.get<{ document: string }>(
      `SELECT "document" FROM "ContractVersion" WHERE "contractId" = ? AND "version" = ?`,
      [id, head.version],
    );
    contract = contractSchema.parse(JSON.parse(row?.document ?? "null"));
    parsedByDigest.set(head.digest, contract);
  }
  return { ...head, contract };
}

const HEAD = `SELECT v."version", v."digest", v."state", v."approvedAt" FROM "ContractVersion" v`;

export async function loadVersion(store: Store, id: string, version: number): Promise<LoadedVersion | undefined> {
  return withClauses(
    store,
    id,
    await store.sql.get(`${HEAD} WHERE v."contractId" = ? AND v."version" = ?`, [id, version]),
  );
}

/** The approved version, or else the latest, which a plan is judged against so that all its faults are listed. */
export async function loadCurrentVersion(store: Store, id: string): Promise<LoadedVersion | undefined> {
  const current = `JOIN "Contract" c ON v."contractId" = c."id" AND v."version" = COALESCE(c."approvedVersion", c."latestVersion")`;
  return withClauses(store, id, await store.sql.get(`${HEAD} ${current} WHERE c."id" = ?`, [id]));
}

export function findContract({ prisma }: Store, id: string): Promise<ContractRow | null> {
  return prisma.contract.findUnique({ where: { id } });
}

export function listVersions({ prisma }: Store, contractId: string): Promise<Omit<VersionRow, "document">[]> {
  return prisma.contractVersion.findMany({
    where: { contractId },
    omit: { document: true },
    orderBy: { version: "desc" },
  });
}

export async function insertVersion(
  { prisma }: Transaction,
  title: string,
  data: Omit<VersionRow, "approvedAt" | "approvedByName">,
): Promise<void> {
  const { contractId: id, version: latestVersion, proposedAt: createdAt } = data;
  await prisma.contract.upsert({
    where: { id },
    create: { id, title, latestVersion, createdAt },
    update: { latestVersion },
  });
  await prisma.contractVersion.create({ data });
}

export async function markApproved(
  { prisma }: Transaction,
  { contract, version }: LoadedVersion,
  approvedAt: number,
  approvedByName: string,
): Promise<void> {
  const contractId = contract.id;
  await prisma.contractVersion.updateMany({ where: { contractId, state: "approved" }, data: { state: "superseded" } });
  await prisma.contractVersion.updateMany({
    where: { contractId, version },
    data: { state: "approved", approvedAt, approvedByName },
  });
  await prisma.contract.update({
    where: { id: contractId },
    data: { approvedVersion: version, title: contract.title },
  });
}

export async function markRevoked({ prisma }: Transaction, contractId: string): Promise<void> {
  await prisma.contractVersion.updateMany({ where: { contractId, state: "approved" }, data: { state: "revoked" } });
  await prisma.contract.update({ where: { id: contractId }, data: { approvedVersion: null } });
}
