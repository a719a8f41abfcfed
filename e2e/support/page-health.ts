import AxeBuilder from "@axe-core/playwright";
import type { BrowserContext, Page } from "@playwright/test";

/** The browser logs each refusal by the API, though the page is meant to show it. */
const REFUSAL = /^Failed to load resource: the server responded with a status of 4\d\d/;

/** Collects the console errors and uncaught exceptions of every page in the context. */
export function watchErrors(context: BrowserContext, errors: string[]) {
  context.on("weberror", (thrown) => errors.push(thrown.error().stack ?? thrown.error().message));
  context.on("console", (message) => {
    const isRefusal = REFUSAL.test(message.text()) && message.location().url.includes("/api/");
    if (message.type() === "error" && !isRefusal) errors.push(`${message.text()} (${message.location().url})`);
  });
}

/** What axe finds, and any sideways scroll. Frames are left out: they hold other people's emails, and run no script. */
export async function accessibilityFaults(page: Page) {
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().options({ iframes: false }).analyze();
  const faults = violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 200)}`));
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  return overflow > 0 ? [...faults, `The page scrolls sideways by ${overflow}px`] : faults;
}
