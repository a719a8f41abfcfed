import { createHash } from "node:crypto";
import { z } from "zod";
import type { Actor } from "@/lib/auth/actor";
import { MINUTE_MS } from "@/lib/base/duration";
import { newId } from "@/lib/base/ids";
import { Refusal } from "@/lib/base/refusal";
import {
  extendLooseGeneration,
  findAudience,
  forgetLooseGeneration,
  insertMembers,
  saveAudience,
  saveLooseGeneration,
} from "@/lib/db/audiences";
import { appendReceipt } from "@/lib/db/receipts";
import type { Transaction } from "@/lib/db/store";
import type { App } from "@/lib/services/app";
import { batchMembers } from "./batch-members";
import { assertListAccess } from "./list-access";
import type { MemberSource } from "./read-members";

const STALLED_AFTER_MS = 5 * MINUTE_MS;

export const listChangeSchema = z.object({
  id: z.string(),
  count: z.number().describe("Distinct addresses now on the list"),
  fields: z.array(z.string()),
  duplicates: z.number().optional().describe("Rows left out because an earlier one had the address"),
  skipped: z.array(z.object({ line: z.number(), value: z.string(), reason: z.string() })).describe("The first 200"),
  skippedCount: z.number(),
});
export type ListChange = z.infer<typeof listChangeSchema>;

/** Streams the members in beside the old ones, then switches over at once. A failed upload changes nothing. */
export async function replaceList(app: App, actor: Actor, id: string, source: MemberSource): Promise<ListChange> {
  await assertListAccess(app.db.read, actor, id);
  const generation = newId("g").slice(0, 14);
  const hash = createHash("sha256");
  let [count, rows] = [0, 0];
  const loose = (keepUntil: number): Parameters<typeof saveLooseGeneration>[1] => ({
    generation,
    audienceId: id,
    rows,
    keepUntil,
  });
  async function stayAlive(tx: Transaction): Promise<void> {
    const now = app.clock.now();
    if (!(await extendLooseGeneration(tx, loose(now + STALLED_AFTER_MS), now)))
      throw new Refusal("CONFLICT", "The upload stalled for five minutes, so nothing was changed. Upload it again.");
  }

  await app.db.write((tx) => saveLooseGeneration(tx, loose(app.clock.now() + STALLED_AFTER_MS)));
  try {
    const skipped = await batchMembers(source, async (batch) => {
      rows += batch.length;
      hash.update(batch.map(({ address, fields }) => `${address} ${fields}\n`).join(""));
      count += await app.db.write((tx) => stayAlive(tx).then(() => insertMembers(tx, generation, batch)));
    });
    const digest = `sha256:${hash.digest("hex")}`;
    await app.db.write(async (tx) => {
      const at = app.clock.now();
      await stayAlive(tx);
      await forgetLooseGeneration(tx, generation);
      const old = await findAudience(tx, id);
      // A plan that is being judged may still be reading the old members.
      if (old)
        await saveLooseGeneration(tx, {
          generation: old.generation,
          audienceId: "",
          rows: 0,
          keepUntil: at + MINUTE_MS,
        });
      await saveAudience(tx, { id, generation, digest, count, fields: JSON.stringify(source.fields), syncedAt: at });
      await appendReceipt(tx, {
        at,
        kind: "listReplaced",
        actor,
        subject: id,
        facts: { count, before: old?.count ?? 0, skipped: skipped.skippedCount },
      });
    });
    return { id, count, fields: source.fields, duplicates: rows - count, ...skipped };
  } catch (error) {
    await app.db.write((tx) => extendLooseGeneration(tx, loose(0), 0));
    throw error;
  }
}
