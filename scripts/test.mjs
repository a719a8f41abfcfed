import { ensureBuilt } from "./support/prepare.mjs";
import { runBeside, runTool } from "./support/run.mjs";
import { ensurePrograms } from "./support/system-packages.mjs";

await ensureBuilt();
ensurePrograms();
await Promise.all(["lint", "types"].map((script) => runBeside("npm", ["run", script])));
runTool("vitest", ["run", "--project", "!bluesky"]);
runTool("playwright", ["test"]);
