import { readArtifact } from "@/lib/artifact/read-artifact";
import type { Artifact } from "@/lib/artifact/schema";
import { Refusal } from "@/lib/base/refusal";
import { loadCurrentVersion } from "@/lib/db/contracts";
import type { Plan } from "@/lib/gate/plan";
import type { App } from "@/lib/services/app";
import { inThreads, READING_THREADS } from "@/lib/services/in-threads";
import readContent, { type ReadContent } from "./read-content";

/** Below this, handing an email to a thread costs more than reading it. */
const FEWEST_CHARACTERS = 8000;

const readInThread = inThreads("content-thread", readContent, READING_THREADS);

function sizeOf({ markdown, text, html, eml, attachments = [] }: Artifact): number {
  const parts = [markdown, text, html, eml, ...attachments.map(({ content }) => content)];
  return parts.reduce((total, part) => total + (part?.length ?? 0), 0);
}

/** Reads a plan's email. A large one is also put through the content rules, in a thread, so that it holds nobody up. */
export async function readAhead(app: App, plan: Plan): Promise<ReadContent> {
  if (sizeOf(plan.artifact) < FEWEST_CHARACTERS) return { draft: await readArtifact(plan.artifact) };
  const version = await loadCurrentVersion(app.db.read, plan.contract.id);
  // Examples can be long, and no content rule reads them.
  const expected =
    version?.contract.value.judge === "off"
      ? { digest: version.digest, contract: { ...version.contract, examples: [] } }
      : undefined;
  const read = await readInThread({ plan, expected });
  if ("refusal" in read) throw new Refusal(...read.refusal);
  return read;
}
