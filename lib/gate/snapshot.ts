import { z } from "zod";
import { readArtifact } from "@/lib/artifact/read-artifact";
import type { Contract } from "@/lib/contract/schema";
import type { Verdict } from "@/lib/verdict/verdict";
import { factsSchema } from "./facts";
import { judgePlan } from "./judge";
import { planSchema } from "./plan";

/** What is stored of a judged plan. With the contract that it names, it gives the verdict again. */
export const snapshotSchema = z.object({ contractDigest: z.string(), plan: planSchema, facts: factsSchema });
export type Snapshot = z.infer<typeof snapshotSchema>;

export async function replaySnapshot({ plan, facts }: Snapshot, contract: Contract): Promise<Verdict> {
  return judgePlan({ plan, draft: await readArtifact(plan.artifact), contract, facts });
}
