import { foldForSearch } from "@/lib/base/search-words";
import { CHARACTERS_PER_SIEVE, sieveOf } from "@/lib/base/sieve";
import { listMembers } from "@/lib/db/audiences";
import { findBareBlock, saveBlocks } from "@/lib/db/member-blocks";
import type { App } from "@/lib/context/app";

const ROWS_PER_WRITE = 1000;

/** All of a member that a search reads. */
export const searchedText = (address: string, fields: Record<string, string>): string =>
  foldForSearch([address, ...Object.values(fields)].join("\n"));

/** Makes sieves for some members of a list that is new or has changed. True if there may be more. */
export async function sieveMembers(app: App): Promise<boolean> {
  if (!(await findBareBlock(app.db.read))) return false;
  await app.db.write(async (tx) => {
    const bare = await findBareBlock(tx);
    if (!bare) return;
    const { generation } = bare;
    const rows = await listMembers(tx, generation, { ...bare, limit: ROWS_PER_WRITE + 1 });
    const texts = rows.slice(0, ROWS_PER_WRITE).map(({ address, fields }) => searchedText(address, JSON.parse(fields)));
    const startAt = (place: number): string => rows[place - 1]?.address ?? bare.after;

    // Even parts, since cutting off only the excess would add a tiny block for each new member.
    const fitting = Math.round(texts.reduce((total, { length }) => total + length, 0) / CHARACTERS_PER_SIEVE);
    const count = Math.max(1, Math.min(fitting, texts.length));
    const cut = (part: number): number => Math.floor((part * texts.length) / count);
    const blocks = Array.from({ length: count }, (_, part) => ({
      generation,
      after: startAt(cut(part)),
      sieve: sieveOf(texts.slice(cut(part), cut(part + 1))),
    }));
    const rest = rows.length > texts.length ? [{ generation, after: startAt(texts.length), sieve: null }] : [];
    await saveBlocks(tx, [...blocks, ...rest]);
  });
  return true;
}
