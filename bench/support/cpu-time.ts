import { readdirSync, readFileSync } from "node:fs";
import { cpus } from "node:os";

const TICK_MS = 10;

function readStat(pid: string): { pid: number; parent: number; ticks: number }[] {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    // Its own time in the program and in the kernel, then that of its children which have ended.
    const ticks = fields.slice(11, 15).reduce((total, field) => total + Number(field), 0);
    return [{ pid: Number(pid), parent: Number(fields[1]), ticks }];
  } catch {
    return [];
  }
}

/** The CPU time that some processes, and all that they started, have used so far. Linux only. */
export function cpuMs(pids: (number | undefined)[]): number {
  const all = readdirSync("/proc").flatMap((name) => (/^\d+$/.test(name) ? readStat(name) : []));
  const family = new Set(all.filter(({ pid }) => pids.includes(pid)));
  for (const { pid } of family) for (const other of all) if (other.parent === pid) family.add(other);
  return [...family].reduce((total, { ticks }) => total + ticks, 0) * TICK_MS;
}

/** Starts a watch, which gives the share of all cores' time since then that was not idle. */
export function watchCores(): () => number {
  const idleMs = (): number => cpus().reduce((total, { times }) => total + times.idle, 0);
  const [idleBefore, startedAt] = [idleMs(), performance.now()];
  return () => 1 - (idleMs() - idleBefore) / (cpus().length * (performance.now() - startedAt));
}
