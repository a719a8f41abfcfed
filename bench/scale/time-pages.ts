import { chromium, type Page } from "@playwright/test";
import { launchOptions } from "@/e2e/support/chromium";
import type { ServerProcess } from "@/lib/server/testing/server-process";
import { percentile } from "../support/report";

const RUNS = 5;
const PAGES = [
  "/",
  "/emails",
  "/emails/plan-777",
  "/emails/edition",
  "/review",
  "/contracts",
  "/contracts/contract-1",
  "/incidents",
  "/receipts",
  "/receipts/777",
  "/audiences",
  "/settings/sending",
];

/** A page is usable once it has a heading and nothing on it is still loading. */
async function usable(page: Page, headingBefore = ""): Promise<void> {
  await page.waitForFunction((before) => {
    const heading = document.querySelector("main h1")?.textContent;
    return heading && heading !== before && !document.querySelector("main .animate-pulse");
  }, headingBefore);
}

async function median(work: () => Promise<void>, between?: () => Promise<void>): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < RUNS; run++) {
    await between?.();
    const startedAt = performance.now();
    await work();
    times.push(performance.now() - startedAt);
  }
  return percentile(times, 0.5);
}

/** The median milliseconds until each page is usable in Chromium, on a full load. */
export async function timePages(ninelink: ServerProcess): Promise<Map<string, number>> {
  const browser = await chromium.launch(launchOptions);
  try {
    const page = await browser.newPage({ baseURL: ninelink.origin });
    const { path } = await ninelink.operate({ action: "invitePerson", name: "Timer", role: "founder" });
    const person = { name: "Timer", email: `timer${Date.now()}@team.example`, password: crypto.randomUUID() };
    await page.request.post("/api/v1/sign-in-links/spend", {
      headers: { origin: ninelink.origin },
      data: { secret: path.split("#")[1], ...person },
    });

    const times = new Map<string, number>();
    for (const url of PAGES)
      times.set(`page ${url}`, await median(() => page.goto(url, { waitUntil: "commit" }).then(() => usable(page))));
    await page.goto("/emails?state=blocked");
    await page.locator('main a[href^="/emails/plan-"]').first().click();
    let heading = "";
    async function read(): Promise<void> {
      await page.waitForTimeout(1000);
      heading = (await page.locator("main h1").textContent()) ?? "";
    }
    times.set(
      "moving to the next email",
      await median(() => page.keyboard.press("j").then(() => usable(page, heading)), read),
    );
    return times;
  } finally {
    await browser.close();
  }
}
