import type { Contract } from "@/lib/contract/schema";
import type { Facts } from "@/lib/gate/facts";
import type { Case } from "@/lib/gate/row-judgement";
import { askChecker } from "@/lib/outbound/ask-checker";
import { askModelJudge } from "@/lib/outbound/ask-model-judge";
import type { FetchOptions } from "@/lib/outbound/fetch-source";
import type { App } from "@/lib/context/app";
import { checkerInUse, modelInUse } from "./judge-setup";
import { checkFigures, observeSources } from "./observe-sources";

export type OutsideFacts = Pick<Facts, "observations" | "figures" | "modelAnswer" | "checkerAnswer">;

export const asksOutside = ({ sources, value }: Contract): boolean =>
  Boolean(sources.verify || value.judge !== "off" || value.checker);

/** What has to be asked of other machines: the sources as Ninelink sees them, the model judge and the checker. */
export async function gatherOutsideFacts(
  app: App,
  { plan, draft, contract }: Omit<Case, "facts">,
  network: Omit<FetchOptions, "now"> = {},
): Promise<OutsideFacts> {
  const { sources, value } = contract;
  const now = (): number => app.clock.now();
  const { observations, texts } = sources.verify
    ? await observeSources(plan, sources.hosts, { ...network, now })
    : { observations: [], texts: [] };
  const [figures, modelAnswer, checkerAnswer] = await Promise.all([
    sources.verify && sources.figures !== "off" && checkFigures(plan, draft, texts, now()),
    value.judge !== "off" && modelInUse(app).then((model) => askModelJudge(model, draft, contract, texts)),
    value.checker && checkerInUse(app).then((checker) => askChecker(checker, plan, draft, now())),
  ]);
  return {
    observations,
    ...(figures && { figures }),
    ...(modelAnswer && { modelAnswer }),
    ...(checkerAnswer && { checkerAnswer }),
  };
}
