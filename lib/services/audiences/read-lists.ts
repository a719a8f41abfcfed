import { z } from "zod";
import type { Actor } from "@/lib/auth/actor";
import { toInstant } from "@/lib/base/fields";
import { pageQuery, toPage, type Page } from "@/lib/base/paging";
import { listAudiences, listMembers, listUploads, type AudienceRow } from "@/lib/db/audiences";
import type { App } from "@/lib/services/app";
import { existingList, mayUseList } from "./list-access";

export interface ListView {
  id: string;
  count: number;
  fields: string[];
  syncedAt: string;
}

export interface ListsView {
  items: ListView[];
  /** Uploads under way, with the rows stored so far. */
  uploads: { id: string; rows: number }[];
}

export interface MemberView {
  address: string;
  fields: Record<string, string>;
  /** Why the address is suppressed, if it is. */
  suppression: string | null;
}

const viewList = ({ id, count, fields, syncedAt }: AudienceRow): ListView => ({
  id,
  count,
  fields: JSON.parse(fields),
  syncedAt: toInstant(syncedAt),
});

export async function readLists(app: App, actor: Actor): Promise<ListsView> {
  const store = app.db.read;
  async function visible<Item extends { id: string }>(items: Item[]): Promise<Item[]> {
    const allowed = await Promise.all(items.map(({ id }) => mayUseList(store, actor, id)));
    return items.filter((_, index) => allowed[index]);
  }
  const uploads = (await listUploads(store, app.clock.now())).flatMap(({ audienceId: id, rows }) =>
    id ? [{ id, rows }] : [],
  );
  return { items: await visible((await listAudiences(store)).map(viewList)), uploads: await visible(uploads) };
}

export async function readList(app: App, actor: Actor, id: string): Promise<ListView> {
  return viewList(await existingList(app.db.read, actor, id));
}

export const memberQuerySchema = z.object({
  ...pageQuery,
  q: z.string().trim().toLowerCase().max(254).optional().describe("The start of an address"),
});

export async function searchMembers(
  app: App,
  actor: Actor,
  id: string,
  { q, after, limit }: z.output<typeof memberQuerySchema>,
): Promise<Page<MemberView>> {
  const { generation } = await existingList(app.db.read, actor, id);
  const rows = await listMembers(app.db.read, generation, { after, prefix: q || undefined, limit: limit + 1 });
  return toPage(
    rows,
    limit,
    ({ address }) => address,
    (row) => ({ ...row, fields: JSON.parse(row.fields) }),
  );
}
