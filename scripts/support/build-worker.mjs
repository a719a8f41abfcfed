import { bundleWorker } from "./bundle.mjs";

/** Readies a process that runs Ninelink from its sources. */
export default async function buildWorker() {
  // Vitest calls this again for each project.
  process.env.CHECKER_HASH ??= await bundleWorker();
}
