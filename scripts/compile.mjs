// The build itself, once the packages are installed.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { bundleCli } from "./support/bundle.mjs";
import { root, run, runTool } from "./support/run.mjs";

console.error("Building Ninelink.");
rmSync(join(root, "dist"), { recursive: true, force: true });
run(process.execPath, ["scripts/generate-clients.mjs"]);
await bundleCli();
runTool("tsc", [
  "lib/client/ninelink.ts",
  "--ignoreConfig",
  "--declaration",
  "--skipLibCheck",
  "--strict",
  "--target",
  "es2022",
  "--module",
  "nodenext",
  "--outDir",
  "dist/client",
]);
// A Turbopack build links to its packages, and links do not survive `npm pack`.
runTool("next", ["build", "--webpack"], { NODE_ENV: "production" });
