// Pages reload through `next dev`, and the server in front of them restarts when its source changes.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { ensureInstalled } from "./support/prepare.mjs";
import { root, run } from "./support/run.mjs";

ensureInstalled();
run(process.execPath, ["scripts/generate-clients.mjs"]);

const probe = createServer();
await once(probe.listen(0, "127.0.0.1"), "listening");
const pagesPort = probe.address().port;
probe.close();

const env = { ...process.env, NEXT_TELEMETRY_DISABLED: "1", NINELINK_PAGES_URL: `http://127.0.0.1:${pagesPort}` };
const children = [
  ["node_modules/next/dist/bin/next", "dev", "--hostname", "127.0.0.1", "--port", String(pagesPort)],
  [
    "node_modules/tsx/dist/cli.mjs",
    "watch",
    "--clear-screen=false",
    "lib/cli/main.ts",
    "serve",
    ...process.argv.slice(2),
  ],
].map((args) => spawn(process.execPath, args, { cwd: root, env, stdio: "inherit" }));

const stopAll = () => children.forEach((child) => child.kill());
for (const child of children) child.on("exit", stopAll);
process.on("SIGINT", stopAll).on("SIGTERM", stopAll);
