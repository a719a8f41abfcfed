// A list is cut into blocks of neighbouring addresses, each with a sieve, so that a search reads only a few of them.
import type { SieveBit } from "@/lib/base/sieve";
import { allOf, execute, fragment, insertRows, listOf, raw, selectAll, selectOne, type Fragment } from "./sql";
import type { Sql, Store, Transaction } from "./store";

const ADDRESSES_PER_STATEMENT = 500;

/** The members past `after`, up to and including `last`. The final block has no last. */
export interface Block {
  after: string;
  last: string | null;
}

const LAST = raw(
  `(SELECT MIN(n."after") FROM "MemberBlock" n WHERE n."generation" = b."generation" AND n."after" > b."after")`,
);

/** A new list is one block, which waits for its sieve. */
export function startBlocks({ sql }: Transaction, generation: string): Promise<void> {
  return insertRows(sql, "MemberBlock", [{ generation, after: "" }], "ON CONFLICT DO NOTHING");
}

/** Clears the sieves that cover these addresses. A block that starts past one joins the block before, so none names it. */
export async function clearSieves({ sql }: Transaction, generation: string, addresses: string[]): Promise<void> {
  const hasBlocks = fragment`SELECT 1 FROM "MemberBlock" WHERE "generation" = ${generation} ORDER BY "after" LIMIT 1`;
  if (!(await selectOne(sql, hasBlocks))) return;
  for (let start = 0; start < addresses.length; start += ADDRESSES_PER_STATEMENT) {
    const some = listOf(addresses.slice(start, start + ADDRESSES_PER_STATEMENT));
    await execute(
      sql,
      fragment`DELETE FROM "MemberBlock" WHERE "generation" = ${generation} AND "after" > '' AND "after" IN (${some})`,
    );
    const changed = { ...some, text: some.text.replaceAll("?", "(?)") };
    await execute(
      sql,
      fragment`UPDATE "MemberBlock" SET "sieve" = NULL WHERE "generation" = ${generation} AND "after" IN (
        SELECT (SELECT MAX("after") FROM "MemberBlock" WHERE "generation" = ${generation} AND "after" < changed.column1)
        FROM (VALUES ${changed}) AS changed)`,
    );
  }
}

/** A block of a current list that has no sieve. */
export function findBareBlock({ sql }: Store): Promise<(Block & { generation: string }) | undefined> {
  return selectOne(
    sql,
    fragment`SELECT b."generation", b."after", ${LAST} AS "last" FROM "MemberBlock" b
      WHERE b."sieve" IS NULL AND EXISTS (SELECT 1 FROM "Audience" a WHERE a."generation" = b."generation") LIMIT 1`,
  );
}

export function saveBlocks(
  { sql }: Transaction,
  blocks: { generation: string; after: string; sieve: Uint8Array | null }[],
): Promise<void> {
  const replace = `ON CONFLICT ("generation", "after") DO UPDATE SET "sieve" = excluded."sieve"`;
  return insertRows(sql, "MemberBlock", blocks, replace);
}

function hasBit({ dialect }: Sql, { byte, mask }: SieveBit): Fragment {
  const value =
    dialect === "sqlite"
      ? fragment`unicode(substr(b."sieve", ${byte + 1}, 1))`
      : fragment`get_byte(b."sieve", ${byte})`;
  return fragment`${value} & ${mask} > 0`;
}

/** The next blocks that may hold a match. The first is cut short so that it starts past `after`. */
export function listLikelyBlocks(
  { sql }: Store,
  generation: string,
  { after, bits, limit }: { after: string; bits: SieveBit[]; limit: number },
): Promise<Block[]> {
  return selectAll(
    sql,
    fragment`SELECT CASE WHEN b."after" > ${after} THEN b."after" ELSE ${after} END AS "after", ${LAST} AS "last"
      FROM "MemberBlock" b WHERE b."generation" = ${generation}
      AND b."after" >= (SELECT MAX("after") FROM "MemberBlock" WHERE "generation" = ${generation} AND "after" <= ${after})
      AND (b."sieve" IS NULL OR ${allOf(...bits.map((bit) => hasBit(sql, bit)))}) ORDER BY b."after" LIMIT ${limit}`,
  );
}
