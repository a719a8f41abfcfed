import { existsSync } from "node:fs";
import { dirname, join } from "node:path";

function findRoot(folder: string): string {
  return existsSync(join(folder, "package.json")) || folder === dirname(folder) ? folder : findRoot(dirname(folder));
}

/** The folder of Ninelink's own files, whether this code runs from source or from the bundle. */
export const packageRoot = findRoot(import.meta.dirname);
