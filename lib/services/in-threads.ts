import { join } from "node:path";
import { setImmediate as giveWay } from "node:timers/promises";
import { Piscina } from "piscina";
import { packageRoot } from "@/lib/config/package-root";

// A thread can load only the built code, so a server that runs from its sources does the work itself.
const isBuilt = import.meta.url.endsWith(".js");

/**
 * Runs `work` in threads, which start with the first call and end once they are idle. `entry` names the bundle whose
 * default export it is, in scripts/support/bundle.mjs.
 */
export function inThreads<Task, Result>(
  entry: string,
  work: (task: Task) => Promise<Result>,
  options: { maxThreads: number; idleTimeout: number; concurrentTasksPerWorker?: number },
): (task: Task) => Promise<Result> {
  if (!isBuilt) return (task) => giveWay().then(() => work(task));
  const filename = join(packageRoot, "dist", `${entry}.js`);
  let pool: Piscina<Task, Result> | undefined;
  return (task) => {
    pool ??= new Piscina({ ...options, filename, minThreads: 0, resourceLimits: { maxYoungGenerationSizeMb: 96 } });
    return pool.run(task);
  };
}
