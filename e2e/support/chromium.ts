import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The headless shell is the same engine without the windows around it, and opens a page for far less. */
const NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];

const folders = (process.env.PATH ?? "").split(delimiter);
const candidates = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));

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
