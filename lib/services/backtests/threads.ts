import { availableParallelism } from "node:os";
import { join } from "node:path";
import { setImmediate as giveWay } from "node:timers/promises";
import { Piscina } from "piscina";
import { SECOND_MS } from "@/lib/base/duration";
import { packageRoot } from "@/lib/config/package-root";
import judgeBatch, { type Batch, type BatchResult } from "./judge-batch";

export const THREADS = Math.min(4, availableParallelism());

// A thread can load only the built code, so a server that runs from its sources does the work itself.
const isBuilt = import.meta.url.endsWith(".js");

let pool: Piscina<Batch, BatchResult> | undefined;

export const judgeHere = (batch: Batch): Promise<BatchResult> => giveWay().then(() => judgeBatch(batch));

/** Threads start with the first batch, and end soon after the last. */
export function judgeInThread(batch: Batch): Promise<BatchResult> {
  if (!isBuilt) return judgeHere(batch);
  const filename = join(packageRoot, "dist", "backtest-thread.js");
  pool ??= new Piscina({
    filename,
    minThreads: 0,
    maxThreads: THREADS,
    idleTimeout: 30 * SECOND_MS,
    resourceLimits: { maxYoungGenerationSizeMb: 96 },
  });
  return pool.run(batch);
}
