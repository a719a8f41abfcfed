import { setImmediate as nextTurn } from "node:timers/promises";
import { z } from "zod";
import type { Actor } from "@/lib/auth/actor";
import { pageQuery, toPage, type Page } from "@/lib/base/paging";
import { foldForSearch } from "@/lib/base/search-words";
import { bitsOfTerms } from "@/lib/base/sieve";
import { listMembers, type Member } from "@/lib/db/audiences";
import { listLikelyBlocks } from "@/lib/db/member-blocks";
import type { Store } from "@/lib/db/store";
import type { App } from "@/lib/context/app";
import { maskSecrets } from "@/lib/rules/mask-secrets";
import { existingList } from "./list-access";
import { searchedText } from "./sieve-members";

const ROWS_PER_TURN = 500;
const BLOCKS_PER_TURN = 64;
/** A page ends once it has read this many members and taken this long, so a short list is always searched whole. */
const LEAST_ROWS_PER_PAGE = 2000;
const PAGE_MS = 30;
/** Starts a cursor that is past the addresses which start with the query. No address starts with it. */
const PAST_STARTS = "<";

export interface MemberView {
  address: string;
  fields: Record<string, string>;
  /** Why the address is suppressed, if it is. */
  suppression: string | null;
}

export const memberQuerySchema = z.object({
  ...pageQuery,
  q: z
    .string()
    .trim()
    .toLowerCase()
    .max(254)
    .optional()
    .describe("Parts of an address or of any field. On a long list, a short or empty page may still have a `next`"),
});

/** A list may give each person a sign-in link or a code. Only its column's name says that a number is one. */
function showFields({ role }: Actor, fields: Record<string, string>): Record<string, string> {
  if (role === "founder") return fields;
  return Object.fromEntries(
    Object.entries(fields).map(([name, value]) => {
      const label = `${name.replace(/_|(?<=[a-z])(?=[A-Z])/g, " ")}: `;
      return [name, maskSecrets(label + value).slice(label.length)];
    }),
  );
}

function holdsAll(terms: string[], address: string, fields: Record<string, string>): boolean {
  const text = searchedText(address, fields);
  return terms.every((term) => text.includes(term));
}

type Row = Member & Pick<MemberView, "suppression">;

/** The members past `after` that the sieves do not rule out, in order and a few at a time. */
async function* likelyMembers(store: Store, generation: string, terms: string[], after: string): AsyncGenerator<Row[]> {
  const bits = bitsOfTerms(terms);
  for (let reached = after; ;) {
    const blocks = await listLikelyBlocks(store, generation, { after: reached, bits, limit: BLOCKS_PER_TURN });
    for (const { after: start, last } of blocks) {
      reached = start;
      for (let rows: Row[] | undefined; !rows || rows.length === ROWS_PER_TURN; await nextTurn()) {
        rows = await listMembers(store, generation, { after: reached, last, limit: ROWS_PER_TURN });
        reached = rows.at(-1)?.address ?? reached;
        yield rows;
      }
      if (last === null) return;
      reached = last;
    }
    if (blocks.length < BLOCKS_PER_TURN) return;
  }
}

/** Addresses that start with the query come first, from the index. The rest of the list is then searched for it. */
export async function searchMembers(
  app: App,
  actor: Actor,
  id: string,
  { q = "", after = "", limit }: z.output<typeof memberQuerySchema>,
): Promise<Page<MemberView>> {
  const [store, endsAt] = [app.db.read, performance.now() + PAGE_MS];
  const { generation } = await existingList(store, actor, id);
  const view = (row: Row): MemberView => ({
    ...row,
    fields: showFields(actor, JSON.parse(row.fields)),
  });
  const isPastStarts = after.startsWith(PAST_STARTS);
  const rows = isPastStarts
    ? []
    : await listMembers(store, generation, { after, prefix: q || undefined, limit: limit + 1 });
  const isOnePerson = rows[0]?.address === q;
  if (q === "" || isOnePerson || rows.length > limit) return toPage(rows, limit, ({ address }) => address, view);

  const terms = foldForSearch(q).split(/\s+/);
  const items = rows.map(view);
  let last = isPastStarts ? after.slice(PAST_STARTS.length) : "";
  let read = 0;
  for await (const page of likelyMembers(store, generation, terms, last)) {
    if (read >= LEAST_ROWS_PER_PAGE && performance.now() > endsAt) return { items, next: PAST_STARTS + last };
    read += page.length;
    for (const row of page) {
      // Masking is slow, so it comes second. What it hides must not be found.
      const shown = !row.address.startsWith(q) && holdsAll(terms, row.address, JSON.parse(row.fields)) && view(row);
      if (shown && holdsAll(terms, shown.address, shown.fields)) {
        if (items.length === limit) return { items, next: PAST_STARTS + last };
        items.push(shown);
      }
      last = row.address;
    }
  }
  return { items, next: null };
}
