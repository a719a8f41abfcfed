import type { Draft } from "@/lib/artifact/draft";
import type { Contract } from "@/lib/contract/schema";
import type { Facts } from "@/lib/gate/facts";
import type { Plan } from "@/lib/gate/plan";
import type { App } from "@/lib/services/app";

export type OutsideFacts = Pick<Facts, "modelAnswer" | "observations">;

/** What has to be asked of other machines: the model judge's answer, and the sources as Ninelink sees them. */
export async function gatherOutsideFacts(
  _app: App,
  _input: { plan: Plan; draft: Draft; contract: Contract },
): Promise<OutsideFacts> {
  return { observations: [] };
}
