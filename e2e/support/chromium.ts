import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

const candidates = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => NAMES.map((name) => join(folder, name)));

/** NINELINK_CHROMIUM, else a Chromium on PATH, else Playwright's own. */
export const launchOptions = {
  executablePath: process.env.NINELINK_CHROMIUM || candidates.find((path) => existsSync(path)),
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ],
};
