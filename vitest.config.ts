import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

/** These replace a module, so they cannot share loaded modules with the rest. */
const MOCKING = [
  "lib/release/broker/simulation-control.test.ts",
  "lib/release/broker/simulation-budget-control.test.ts",
  "lib/services/backtests/equals-verdict.test.ts",
  "lib/release/threads/simulation.test.ts",
];

/** These need the server that `npm run test:bluesky` installs. */
const BLUESKY = "lib/**/*.bluesky.test.ts";

export default defineConfig({
  resolve: { alias: { "@": fileURLToPath(new URL(".", import.meta.url)) } },
  test: {
    testTimeout: 180_000,
    hookTimeout: 120_000,
    // One more than the cores that it is timed on, since many tests wait for a timer or another process.
    maxWorkers: 3,
    // Loading the server anew for each file would take longer than the tests do.
    isolate: false,
    // With the cores already full, collecting garbage less often and on one thread, and leaving Prisma's WebAssembly
    // as first compiled, saves a fifth of the CPU time.
    execArgv: ["--min-semi-space-size=64", "--max-semi-space-size=64", "--single-threaded-gc", "--liftoff-only"],
    experimental: { fsModuleCache: true, fsModuleCachePath: ".cache/vitest" },
    globalSetup: ["scripts/support/test-environment.mjs", "scripts/support/build-worker.mjs"],
    setupFiles: ["lib/encoder/testing/setup.ts"],
    projects: [
      {
        extends: true,
        test: {
          name: "sqlite",
          include: ["{lib,components,examples,docs}/**/*.test.{ts,tsx}"],
          exclude: ["**/*.postgres.test.ts", BLUESKY, ...MOCKING],
        },
      },
      {
        extends: true,
        test: {
          name: "postgresql",
          include: ["lib/{db,context,plans,release,admission,services}/**/*.test.ts", "lib/**/*.postgres.test.ts"],
          exclude: ["**/*.sqlite.test.ts", BLUESKY, ...MOCKING],
          globalSetup: "lib/db/testing/global-setup.ts",
          setupFiles: ["lib/db/testing/use-postgres.ts"],
        },
      },
      { extends: true, test: { name: "isolated", include: MOCKING, isolate: true } },
      { extends: true, test: { name: "bluesky", include: [BLUESKY] } },
    ],
  },
});
