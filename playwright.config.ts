import { defineConfig } from "@playwright/test";
import { launchOptions } from "./e2e/support/chromium";

export default defineConfig({
  testDir: "e2e",
  globalSetup: "./scripts/support/test-environment.mjs",
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  reporter: "list",
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: {
    launchOptions,
    actionTimeout: 30_000,
    locale: "en-US",
    timezoneId: "Europe/Berlin",
    viewport: { width: 1360, height: 860 },
    contextOptions: { reducedMotion: "reduce" },
    screenshot: "only-on-failure",
  },
});
