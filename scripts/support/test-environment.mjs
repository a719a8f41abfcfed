import { chmodSync, existsSync, mkdtempSync, rmSync, statfsSync } from "node:fs";
import { join } from "node:path";

const MEMORY_FOLDER = "/dev/shm";
const LEAST_FREE_BYTES = 2 * 1024 ** 3;

/** A container has this folder too, with only 64 MB. */
function hasRoomInMemory() {
  if (!existsSync(MEMORY_FOLDER)) return false;
  const { bavail, bsize } = statfsSync(MEMORY_FOLDER);
  return bavail * bsize >= LEAST_FREE_BYTES;
}

/** Spares tests two costs that benchmarks must bear. Both test runners call this before they start their workers. */
export default function readyTestEnvironment() {
  // Vitest calls it again for each project.
  if (process.env.TEST_NODE_FLAGS) return;
  // A server that lives for seconds spends a third of its CPU time on optimising code that it will not run again.
  process.env.TEST_NODE_FLAGS = "--liftoff-only --no-opt";

  // Tests kill processes and never cut the power, so waiting for a disk to sync shows them nothing.
  if (!hasRoomInMemory()) return;
  const folder = mkdtempSync(join(MEMORY_FOLDER, "ninelink-tests-"));
  // PostgreSQL and Postfix run as other users.
  chmodSync(folder, 0o1777);
  process.env.TMPDIR = folder;
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
}
