// npm run bench [-- JOB… --json --brief]
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { ensureBuilt } from "./support/prepare.mjs";
import { root, run } from "./support/run.mjs";
import { ensurePrograms } from "./support/system-packages.mjs";

/** What a job needs from Debian. Each gets its other peers from conda-forge. */
const NEEDS = {
  features: ["chromium"],
  processes: ["postgresql"],
  relay: ["postfix"],
  release: ["postgresql", "postfix"],
  scale: ["chromium", "postgresql"],
};

const known = readdirSync(join(root, "bench")).flatMap((name) => (name.endsWith(".ts") ? [name.slice(0, -3)] : []));
const args = process.argv.slice(2);
const [flags, named] = [args.filter((arg) => arg.startsWith("-")), args.filter((arg) => !arg.startsWith("-"))];
const unknown = named.find((job) => !known.includes(job));
if (unknown) {
  console.error(`There is no benchmark ${unknown}. There are: ${known.join(", ")}.`);
  process.exit(2);
}

const jobs = named.length > 0 ? named : known;
ensurePrograms([...new Set(jobs.flatMap((job) => NEEDS[job] ?? []))]);
await ensureBuilt();
// A server that lacks the encoder works without it, and would be timed on less than its defaults.
run(process.execPath, ["dist/ninelink.js", "fetch-encoder"]);
for (const job of jobs) run(process.execPath, ["--import", "tsx", `bench/${job}.ts`, ...flags]);
