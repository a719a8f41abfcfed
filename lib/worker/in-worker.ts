import { availableParallelism } from "node:os";
import { join } from "node:path";
import { isMainThread } from "node:worker_threads";
import { Piscina } from "piscina";
import { MINUTE_MS } from "@/lib/base/duration";
import { Refusal } from "@/lib/base/refusal";
import { packageRoot } from "@/lib/config/package-root";
import { estimateTotalSize } from "@/lib/contract/pattern-size";
import type { Answer } from "./entry";
import type * as jobs from "./jobs";

type Jobs = typeof jobs;

const CORES = availableParallelism();

/** Each lane has threads of its own, so that a backtest or a huge email never keeps a password reset waiting. */
const LANES = {
  // One core is left to the main thread, which stores what these read.
  // Jobs that a thread holds together end together. With more, it and the main thread would work by turns.
  quick: { maxThreads: Math.min(Math.max(CORES - 1, 1), 3), concurrentTasksPerWorker: 4, idleTimeout: 60 * MINUTE_MS },
  slow: { maxThreads: Math.min(CORES, 4), idleTimeout: MINUTE_MS },
};
export type Lane = keyof typeof LANES;

export const SLOW_THREADS = LANES.slow.maxThreads;

const MOST_QUICK_BYTES = 300_000;
/** At worst, each step of a pattern runs for each byte. */
const MOST_QUICK_PATTERN_WORK = 200_000_000;

const LONGEST_JOB_MS = 2 * MINUTE_MS;
const TOO_SLOW = "Checking this took too long, and was stopped. Try again, or simplify the contract's patterns.";

export function laneFor(bytes: number, patterns: readonly string[] = []): Lane {
  return bytes > MOST_QUICK_BYTES || bytes * estimateTotalSize(patterns) > MOST_QUICK_PATTERN_WORK ? "slow" : "quick";
}

const pools: Partial<Record<Lane, Piscina>> = {};

async function runInLane(lane: Lane, task: object): Promise<unknown> {
  const pool = (pools[lane] ??= new Piscina({
    ...LANES[lane],
    filename: join(packageRoot, "dist", "worker.js"),
    minThreads: 0,
    resourceLimits: { maxYoungGenerationSizeMb: 96, maxOldGenerationSizeMb: 2048 },
  }));
  // A job that can be stopped has its thread to itself, and the quick lane cannot spare one for each.
  const signal = lane === "slow" ? AbortSignal.timeout(LONGEST_JOB_MS) : undefined;
  return pool.run(task, { signal }).catch((error: unknown) => {
    throw signal?.aborted ? new Refusal("UNAVAILABLE", TOO_SLOW) : error;
  });
}

/** For a request that is already being answered in a thread. */
async function runHere(name: keyof Jobs, input: unknown): Promise<unknown> {
  const { default: runJob } = await import("./entry");
  return runJob({ name, input: input as never });
}

/** Runs one of `jobs` off the main thread. Threads start with the first call, and end once they are idle. */
export async function inWorker<Name extends keyof Jobs>(
  lane: Lane,
  name: Name,
  input: Parameters<Jobs[Name]>[0],
): Promise<Awaited<ReturnType<Jobs[Name]>>> {
  const answer = (await (isMainThread ? runInLane(lane, { name, input }) : runHere(name, input))) as Answer<
    Awaited<ReturnType<Jobs[Name]>>
  >;
  if ("refusal" in answer) throw new Refusal(...answer.refusal);
  return answer.result;
}
