import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Refusal } from "@/lib/base/refusal";
import { readConfig, type Config, type Environment } from "@/lib/config/config";
import type { App } from "@/lib/services/app";
import { fillDemo } from "@/lib/services/demo/fill-demo";
import { openApp } from "./open-app";

const MARKER_FILE = "THIS-IS-A-DEMO";

/** Of the environment, only these reach the demo. So it has no provider, no model and no other database. */
function demoConfig({ NINELINK_LOG_LEVEL, NINELINK_PAGES_URL }: Environment, data: string): Config {
  return readConfig({ NINELINK_LOG_LEVEL, NINELINK_PAGES_URL }, { data, isDemo: true });
}

async function fill(config: Config): Promise<void> {
  const end = Date.now();
  let now = end;
  const clock = { now: () => now, moveTo: (instant: number) => void (now = instant) };
  const app = await openApp(config, clock);
  try {
    await fillDemo({ app, clock, release: async () => undefined }, end);
  } finally {
    await app.db.close();
  }
  writeFileSync(
    join(config.dataFolder, MARKER_FILE),
    "Made-up data for `ninelink demo`. Delete this folder to start again.\n",
  );
}

/** It is filled beside its place and then moved there, so that an interrupted start leaves no half-made demo. */
async function createDemo(config: Config): Promise<void> {
  const { dataFolder } = config;
  if (existsSync(dataFolder)) {
    if (readdirSync(dataFolder).length > 0)
      throw new Refusal(
        "CONFLICT",
        `${dataFolder} holds something other than a demo. Name an empty folder with --data.`,
      );
    rmdirSync(dataFolder);
  }
  mkdirSync(dirname(dataFolder), { recursive: true });
  const filling = mkdtempSync(`${dataFolder}-`);
  try {
    await fill({ ...config, dataFolder: filling, logLevel: "error" });
    renameSync(filling, dataFolder);
  } finally {
    rmSync(filling, { recursive: true, force: true });
  }
}

export async function openDemo(environment: Environment, data: string): Promise<App> {
  const config = demoConfig(environment, data);
  if (!existsSync(join(config.dataFolder, MARKER_FILE))) await createDemo(config);
  return openApp(config);
}
