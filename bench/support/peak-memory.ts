import { readFileSync } from "node:fs";
import type { ServerProcess } from "@/lib/server/testing/server-process";

/** Linux only. */
export function peakMegabytes(server: ServerProcess): number {
  const status = readFileSync(`/proc/${server.child().pid}/status`, "utf8");
  return Math.round(Number(/VmHWM:\s+(\d+)/.exec(status)?.[1]) / 1024);
}
