import { setImmediate as nextTurn } from "node:timers/promises";
import { onceEach, spellingsOf } from "@/lib/base/address-spellings";
import type { Audience, LooseGeneration } from "./generated/sqlite/client";
import { clearSieves, startBlocks } from "./member-blocks";
import { carryOutPages } from "./queue-pages";
import { allOf, execute, fragment, insertNewRows, listOf, selectAll, selectOne } from "./sql";
import type { Store, Transaction } from "./store";
import { erasedAmong, suppressionKey } from "./suppressions";

export type AudienceRow = Audience;

export interface Member {
  address: string;
  /** JSON. */
  fields: string;
}

export function findAudience({ sql }: Store, id: string): Promise<AudienceRow | undefined> {
  return sql.get(`SELECT * FROM "Audience" WHERE "id" = ?`, [id]);
}

export function listAudiences({ prisma }: Store): Promise<AudienceRow[]> {
  return prisma.audience.findMany({ orderBy: { id: "asc" } });
}

export async function saveAudience(tx: Transaction, data: AudienceRow): Promise<void> {
  await tx.prisma.audience.upsert({ where: { id: data.id }, create: data, update: data });
  await startBlocks(tx, data.generation);
}

export async function deleteAudience({ prisma }: Transaction, id: string): Promise<void> {
  await prisma.audience.delete({ where: { id } });
}

async function withoutOtherSpellings({ sql }: Store, generation: string, members: Member[]): Promise<Member[]> {
  const others = members.flatMap(({ address }) => spellingsOf(address).slice(1));
  if (others.length === 0) return members;
  const listed = await selectAll<{ address: string }>(
    sql,
    fragment`SELECT "address" FROM "AudienceMember" WHERE "generation" = ${generation} AND "address" IN (${listOf(others)})`,
  );
  const isNew = onceEach(listed.map(({ address }) => address));
  return members.filter(({ address }) => isNew(address));
}

export async function withoutErasedMembers(store: Store, members: Member[]): Promise<Member[]> {
  const erased = new Set(
    await erasedAmong(
      store,
      members.map(({ address }) => address),
    ),
  );
  return members.filter(({ address }) => !erased.has(address));
}

/** The first row of an address wins. Returns how many were new. */
export async function insertMembers(tx: Transaction, generation: string, members: Member[]): Promise<number> {
  await carryOutPages(tx, { generation });
  const rows = (await withoutOtherSpellings(tx, generation, members)).map(({ address, fields }) => ({
    generation,
    address,
    key: suppressionKey(address),
    fields,
  }));
  await clearSieves(
    tx,
    generation,
    rows.map(({ address }) => address),
  );
  return insertNewRows(tx.sql, "AudienceMember", rows);
}

export async function deleteMembers(tx: Transaction, generation: string, addresses: string[]): Promise<number> {
  await carryOutPages(tx, { generation });
  const spellings = addresses.flatMap(spellingsOf);
  await clearSieves(tx, generation, spellings);
  return execute(
    tx.sql,
    fragment`DELETE FROM "AudienceMember" WHERE "generation" = ${generation} AND "address" IN (${listOf(spellings)})`,
  );
}

/** How many of one generation are not in the next. It counts in pages, so that a long list does not stall the server. */
export async function countDropped({ sql }: Store, old: string, next: string): Promise<number> {
  let total = 0;
  for (let after = ""; ; await nextTurn()) {
    const page = await selectOne<{ last: string | null; dropped: number }>(
      sql,
      fragment`SELECT MAX(o."address") AS "last",
        COUNT(*) FILTER (WHERE NOT EXISTS (SELECT 1 FROM "AudienceMember" n WHERE n."generation" = ${next} AND n."address" = o."address")) AS "dropped"
      FROM (SELECT "address" FROM "AudienceMember" WHERE "generation" = ${old} AND "address" > ${after} ORDER BY "address" LIMIT 5000) AS o`,
    );
    if (!page?.last) return total;
    total += page.dropped;
    after = page.last;
  }
}

export interface MemberFilter {
  after?: string;
  last?: string | null;
  prefix?: string;
  limit: number;
}

export function listMembers(
  { sql }: Store,
  generation: string,
  { after = "", last, prefix, limit }: MemberFilter,
): Promise<(Member & { suppression: string | null })[]> {
  const where = allOf(
    fragment`m."generation" = ${generation}`,
    prefix !== undefined && prefix > after ? fragment`m."address" >= ${prefix}` : fragment`m."address" > ${after}`,
    typeof last === "string" && fragment`m."address" <= ${last}`,
    prefix !== undefined && fragment`m."address" < ${`${prefix}\u{10ffff}`}`,
  );
  return selectAll(
    sql,
    fragment`SELECT m."address", m."fields", (SELECT s."reason" FROM "Suppression" s WHERE s."key" = m."key") AS "suppression"
      FROM "AudienceMember" m WHERE ${where} ORDER BY m."address" LIMIT ${limit}`,
  );
}

export async function saveLooseGeneration({ prisma }: Transaction, data: LooseGeneration): Promise<void> {
  await prisma.looseGeneration.upsert({ where: { generation: data.generation }, create: data, update: data });
}

/** False if the generation has been given up for lost, and may already be partly deleted. */
export async function extendLooseGeneration(
  { prisma }: Transaction,
  { generation, rows, keepUntil }: LooseGeneration,
  now: number,
): Promise<boolean> {
  const { count } = await prisma.looseGeneration.updateMany({
    where: { generation, keepUntil: { gt: now } },
    data: { rows, keepUntil },
  });
  return count > 0;
}

export async function forgetLooseGeneration({ prisma }: Transaction, generation: string): Promise<void> {
  await prisma.looseGeneration.deleteMany({ where: { generation } });
}

export function listUploads({ prisma }: Store, now: number): Promise<LooseGeneration[]> {
  return prisma.looseGeneration.findMany({ where: { keepUntil: { gt: now } } });
}

export async function findExpiredGeneration({ sql }: Store, now: number): Promise<string | undefined> {
  return (
    await selectOne<{ generation: string }>(
      sql,
      fragment`SELECT "generation" FROM "LooseGeneration" WHERE "keepUntil" <= ${now} LIMIT 1`,
    )
  )?.generation;
}

/** Returns how many rows went. */
export async function deleteSomeMembers({ sql }: Transaction, generation: string, limit: number): Promise<number> {
  const some = fragment`SELECT "address" FROM "AudienceMember" WHERE "generation" = ${generation} ORDER BY "address" LIMIT ${limit}`;
  const last = fragment`(SELECT COALESCE(MAX("address"), '') FROM (${some}) AS "some")`;
  await execute(sql, fragment`DELETE FROM "MemberBlock" WHERE "generation" = ${generation} AND "after" <= ${last}`);
  return execute(
    sql,
    fragment`DELETE FROM "AudienceMember" WHERE "generation" = ${generation} AND "address" <= ${last}`,
  );
}
