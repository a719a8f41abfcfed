import type { RungName } from "@/lib/incident/fix-ladder";

export const RUNG_WORDS: Record<RungName, string> = {
  changed: "Changed",
  built: "Built",
  deployed: "Deployed",
  staged: "Staged",
  providerAccepted: "Provider accepted",
  delivered: "Delivered",
  observed: "Observed",
};
