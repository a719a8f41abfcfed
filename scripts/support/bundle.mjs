import { chmodSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { root } from "./run.mjs";

/** Code that runs in a worker thread is an entry of its own. */
const ENTRIES = {
  ninelink: "lib/cli/main.ts",
  "content-thread": "lib/services/plans/read-content.ts",
  "message-thread": "lib/services/drop-in/read-message.ts",
  "backtest-thread": "lib/services/backtests/judge-batch.ts",
};

/** These load native code or files beside themselves. All else is bundled, since one file loads faster than hundreds. */
const EXTERNAL = ["next", "better-sqlite3", "pg", "pino", "piscina", "httpxy", "@prisma/*"];

const bundleOptions = {
  absWorkingDir: root,
  entryPoints: ENTRIES,
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  mainFields: ["module", "main"],
  external: EXTERNAL,
  logLevel: "warning",
  banner: {
    js: '#!/usr/bin/env node\nimport { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
  },
};

export async function bundleCli() {
  await build(bundleOptions);
  chmodSync(join(root, "dist", "ninelink.js"), 0o755);
}
