import type { ChildProcess } from "node:child_process";
import { once } from "node:events";

/** Kills a child that leads a process group, with everything that it started. */
export async function killGroup(child: ChildProcess): Promise<void> {
  if (child.pid === undefined || child.exitCode !== null || child.signalCode !== null) return;
  process.kill(-child.pid, "SIGKILL");
  await once(child, "exit");
}
