import { availableParallelism } from "node:os";
import { join } from "node:path";
import { setImmediate as giveWay } from "node:timers/promises";
import { Piscina } from "piscina";
import { MINUTE_MS } from "@/lib/base/duration";
import { packageRoot } from "@/lib/config/package-root";

// A thread can load only the built code, so a server that runs from its sources does the work itself.
const isBuilt = import.meta.url.endsWith(".js");

interface PoolOptions {
  maxThreads: number;
  idleTimeout: number;
  concurrentTasksPerWorker?: number;
}

/** For reading emails on their way in. One core is left to the main thread, which stores what these read. */
export const READING_THREADS: PoolOptions = {
  maxThreads: Math.min(Math.max(availableParallelism() - 1, 1), 3),
  concurrentTasksPerWorker: 8,
  idleTimeout: 10 * MINUTE_MS,
};

const pools = new Map<PoolOptions, Piscina>();

/**
 * Runs `work` in threads, which start with the first call and end once they are idle. `entry` names the bundle whose
 * default export it is, in scripts/support/bundle.mjs. Work with the same `options` object shares its threads.
 */
export function inThreads<Task, Result>(
  entry: string,
  work: (task: Task) => Promise<Result>,
  options: PoolOptions,
): (task: Task) => Promise<Result> {
  if (!isBuilt) return (task) => giveWay().then(() => work(task));
  const filename = join(packageRoot, "dist", `${entry}.js`);
  return (task) => {
    const pool =
      pools.get(options) ??
      new Piscina({ ...options, minThreads: 0, resourceLimits: { maxYoungGenerationSizeMb: 96 } });
    pools.set(options, pool);
    return pool.run(task, { filename });
  };
}
