import type { Contradiction, TimelineEvent } from "@/lib/incident/analysis";
import { spellGap } from "@/lib/incident/wording";

/** Kinds of event in the only order in which the first of each can happen, and what to call each. */
const SEQUENCES = [
  ["evidenceCutoff", "published"],
  ["evidenceCutoff", "providerAccepted", "delivered"],
  ["queued", "providerAccepted", "delivered"],
  ["providerAccepted", "bounced"],
  ["confirmed", "dispatched"],
] as const;

type OrderedKind = (typeof SEQUENCES)[number][number];
export const ORDERED_KINDS = [...new Set(SEQUENCES.flat())];

const NAMES: Record<OrderedKind, string> = {
  evidenceCutoff: "the evidence cutoff",
  published: "publication",
  queued: "the first queueing",
  providerAccepted: "the first acceptance",
  delivered: "the first delivery",
  bounced: "the first bounce",
  confirmed: "the confirmation",
  dispatched: "the dispatch",
};

const PAIRS = SEQUENCES.flatMap((kinds) =>
  kinds.flatMap((earlier, index) => kinds.slice(index + 1).map((later) => [earlier, later] as const)),
).filter(([earlier, later], index, pairs) => pairs.findIndex(([a, b]) => a === earlier && b === later) === index);

/** `timeline` is in order of time. */
export function contradictionsOfOrder(timeline: TimelineEvent[]): Contradiction[] {
  return PAIRS.flatMap(([earlierKind, laterKind]) => {
    const earlier = timeline.find(({ kind }) => kind === earlierKind);
    const later = timeline.find(({ kind }) => kind === laterKind);
    if (!earlier?.at || !later?.at) return [];
    // An export may hold only each recipient's last event, so its rows prove no order among themselves.
    if (earlier.exhibit && earlier.exhibit === later.exhibit) return [];
    const gap = Date.parse(earlier.at) - Date.parse(later.at);
    if (gap <= 0) return [];
    const message = `The evidence puts ${NAMES[laterKind]} (${later.at}) ${spellGap(gap)} before ${NAMES[earlierKind]} (${earlier.at}), which has to come first.`;
    return { kind: "order", fields: [later.field, earlier.field], message };
  });
}
