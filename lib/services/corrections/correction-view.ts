import { assertContractAccess, maySeeRecipients, type Actor } from "@/lib/auth/actor";
import { toInstant } from "@/lib/base/fields";
import { Refusal } from "@/lib/base/refusal";
import { findCorrection, waitingAnswers, type CorrectionRow } from "@/lib/db/corrections";
import type { Store } from "@/lib/db/store";
import { showWords } from "./show-words";
import type { CorrectionView } from "./views";

export async function readableCorrection(store: Store, actor: Actor, id: string): Promise<CorrectionRow> {
  const row = await findCorrection(store, id);
  if (!row) throw new Refusal("NOT_FOUND", `There is no correction ${id}.`);
  assertContractAccess(actor, row.contractId);
  return row;
}

function toView(row: CorrectionRow, actor: Actor, waitingVersion?: number): CorrectionView {
  const maySeeExcerpt = row.isExcerptGeneric || row.filedById === actor.id || maySeeRecipients(actor);
  return {
    id: row.id,
    contract: row.contractId,
    quote: showWords(row.quote, actor),
    plan: row.planId,
    excerpt: row.excerpt !== null && maySeeExcerpt ? showWords(row.excerpt, actor) : null,
    state: row.state as CorrectionView["state"],
    hold: row.holds,
    standing: row.isRelayed ? "CLAIMED" : "PROVEN",
    filedBy: row.filedByName,
    filedAt: toInstant(row.filedAt),
    version: (row.state === "open" ? waitingVersion : row.enforcedVersion) ?? null,
    closedBy: row.closedByName,
    closedAt: row.closedAt === null ? null : toInstant(row.closedAt),
  };
}

export async function toCorrectionViews(store: Store, actor: Actor, rows: CorrectionRow[]): Promise<CorrectionView[]> {
  const waiting = await waitingAnswers(
    store,
    rows.map(({ id }) => id),
  );
  return rows.map((row) => toView(row, actor, waiting.get(row.id)));
}

export async function toCorrectionView(store: Store, actor: Actor, row: CorrectionRow): Promise<CorrectionView> {
  return toView(row, actor, (await waitingAnswers(store, [row.id])).get(row.id));
}
