import type { Contract } from "@/lib/contract/schema";
import type { LeafRange } from "@/lib/ledger/merkle";
import { erasedAddress, type DeliveryRow } from "./deliveries";
import type { Erasure } from "./generated/sqlite/client";
import { clearSieves } from "./member-blocks";
import { carryOutPages } from "./queue-pages";
import { execute, fragment, listOf, selectAll, type Fragment } from "./sql";
import type { Store, Transaction } from "./store";
import { suppressionKey } from "./suppressions";
import { indexText, unindexText } from "./text-index";

export async function insertErasure({ prisma }: Transaction, data: Erasure): Promise<void> {
  await prisma.erasure.upsert({ where: { address: data.address }, create: data, update: {} });
}

export function listErasures({ sql }: Store): Promise<Erasure[]> {
  return sql.all(`SELECT * FROM "Erasure" LIMIT 100`);
}

/** False if another process finished it first. */
export async function deleteErasure({ sql }: Transaction, address: string): Promise<boolean> {
  return (await execute(sql, fragment`DELETE FROM "Erasure" WHERE "address" = ${address}`)) > 0;
}

/** The suppression goes on holding by its key. */
export async function forgetSuppressedAddress({ sql }: Transaction, address: string): Promise<void> {
  await execute(sql, fragment`UPDATE "Suppression" SET "address" = NULL WHERE "key" = ${suppressionKey(address)}`);
}

export async function deleteOperationsNaming({ prisma }: Transaction, address: string): Promise<void> {
  const operations = await prisma.operation.findMany({ where: { usedAt: null }, select: { id: true, input: true } });
  const ids = operations.filter(({ input }) => input.toLowerCase().includes(address)).map(({ id }) => id);
  await prisma.operation.deleteMany({ where: { id: { in: ids } } });
}

/** Removes somebody from uploads in progress, and from replaced lists that wait to be deleted. */
export async function deleteLooseMember(tx: Transaction, address: string): Promise<void> {
  await carryOutPages(tx, {});
  const left = await selectAll<{ generation: string }>(
    tx.sql,
    fragment`DELETE FROM "AudienceMember" WHERE "generation" IN (SELECT "generation" FROM "LooseGeneration") AND "address" = ${address} RETURNING "generation"`,
  );
  for (const { generation } of left) await clearSieves(tx, generation, [address]);
}

export const containing = (text: string): Fragment =>
  fragment`LIKE ${`%${text.replace(/[\\%_]/g, "\\$&")}%`} ESCAPE '\\'`;

export interface ComplainedOf {
  /** The correction's. */
  id: string;
  planSeq: number;
  subject: string;
}

/** Each correction about a one-to-one email. */
export function plansComplainedOf({ sql }: Store): Promise<ComplainedOf[]> {
  return sql.all(
    `SELECT c."id", p."seq" AS "planSeq", p."subject" FROM "Correction" c
      JOIN "Plan" p ON p."id" = c."planId" AND p."contractId" = c."contractId" WHERE p."kind" = 'direct'`,
  );
}

export async function isOnTheTeam({ prisma }: Store, email: string): Promise<boolean> {
  return (await prisma.person.count({ where: { email } })) > 0;
}

/** Whether a contract has the address as one of the company's: a sender, a canary, or who gave an instruction. */
export async function isCompanyAddress({ sql }: Store, address: string): Promise<boolean> {
  const query = fragment`SELECT "document" FROM "ContractVersion" WHERE "document" ${containing(`"${address}"`)}`;
  return (await selectAll<{ document: string }>(sql, query)).some(({ document }) => {
    const { identity, release, instructions }: Contract = JSON.parse(document);
    return [...identity.from, ...identity.replyTo, release.canary, ...instructions.map(({ by }) => by)].includes(
      address,
    );
  });
}

export function deliveriesTo({ sql }: Store, address: string, limit: number): Promise<DeliveryRow[]> {
  return selectAll(
    sql,
    fragment`SELECT * FROM "Delivery" WHERE "address" = ${address} ORDER BY "countedAt" DESC LIMIT ${limit}`,
  );
}

/** The row stays, so that its plan's counts still add up. */
export async function anonymiseDelivery({ sql }: Transaction, { planSeq, position }: DeliveryRow): Promise<void> {
  await execute(
    sql,
    fragment`UPDATE "Delivery" SET "address" = ${erasedAddress({ planSeq, position })}, "fields" = '{}', "reply" = NULL, "providerMessageId" = NULL
      WHERE "planSeq" = ${planSeq} AND "position" = ${position}`,
  );
}

export async function clearDeliveryDetails(
  { sql }: Transaction,
  planSeq: number,
  from: number,
  count: number,
): Promise<void> {
  await execute(
    sql,
    fragment`UPDATE "Delivery" SET "fields" = '{}', "reply" = NULL WHERE "planSeq" = ${planSeq} AND "position" >= ${from} AND "position" < ${from + count}`,
  );
}

export async function deleteRecords({ sql }: Transaction, receiptIndex: number, positions: number[]): Promise<number> {
  return execute(
    sql,
    fragment`DELETE FROM "Record" WHERE "receiptIndex" = ${receiptIndex} AND "position" IN (${listOf(positions)})`,
  );
}

const withKey = (key: string): Fragment => containing(`${JSON.stringify(key)}:`);

export const ERASED_TEXT = "(erased)";

/** The receipts in a range with a record whose words the search index cannot read: attachments, or base64 before `earlierEnd`. */
export async function receiptsWithFiles(
  { sql }: Store,
  { start, end }: LeafRange,
  earlierEnd: number,
): Promise<number[]> {
  const rows = await selectAll<{ receiptIndex: number }>(
    sql,
    fragment`SELECT DISTINCT "receiptIndex" FROM "Record" WHERE "receiptIndex" >= ${start} AND "receiptIndex" < ${end}
      AND (octet_length("bytes") > 0 OR ("receiptIndex" < ${earlierEnd} AND "content" NOT ${withKey("examples")}
        AND ("content" ${withKey("eml")} OR "content" ${withKey("filename")})))`,
  );
  return rows.map(({ receiptIndex }) => receiptIndex);
}

export async function replacePlanText({ sql }: Transaction, seq: number, text: string): Promise<void> {
  await unindexText(sql, "PlanText", seq);
  await indexText(sql, "PlanText", seq, text);
}

/**
 * FTS5 only marks a deleted row, and keeps its words until their pages are merged. This merges some, and says whether
 * there may be more. PostgreSQL's vacuum does the same by itself.
 */
export async function purgeDeletedWords(
  { sql }: Transaction,
  table: "PlanText" | "ReceiptText",
  isFirstStep: boolean,
): Promise<boolean> {
  if (sql.dialect !== "sqlite") return false;
  const changes = async (): Promise<number> =>
    (await sql.get<{ total: number }>(`SELECT total_changes() AS "total"`))?.total ?? 0;
  const before = await changes();
  await sql.run(`INSERT INTO "${table}" ("${table}", rank) VALUES ('merge', ${isFirstStep ? -100 : 100})`);
  return (await changes()) - before >= 2;
}
