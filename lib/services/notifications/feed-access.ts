import type { Role } from "@/lib/base/roles";
import { FEED_TYPES, type FeedType } from "./views";

/** The kinds of event that a role may be told of. Each event is then held to the reader's contracts and plans. */
export function feedTypesFor({ role, contracts }: { role: Role | "system"; contracts: string[] | null }): FeedType[] {
  const isPerson = role === "founder" || role === "reviewer";
  return FEED_TYPES.filter((type) => {
    if (type.startsWith("suppression.")) return role === "sync" || (isPerson && contracts === null);
    return isPerson || role === "agent" || (role === "builder" && type.startsWith("contract."));
  });
}
