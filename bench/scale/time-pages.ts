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
export async function timeLoad(page: Page, url: string): Promise<number> {
  const startedAt = performance.now();
  await page.goto(url, { waitUntil: "commit" });
  await page.waitForFunction(
    () => document.querySelector("main h1")?.textContent && !document.querySelector("main .animate-pulse"),
  );
  return performance.now() - startedAt;
}

/**
 * From the key to the frame that shows the next email, with nothing still loading. The page keeps the time, since the
 * driver's own round trips take about as long. This is text because a compiled function would call the compiler's helpers.
 */
const TIME_STEP = `new Promise((resolve) => {
  const shown = () => [document.querySelector("main h1").textContent, document.querySelector("main iframe")];
  const [heading, frame] = shown();
  addEventListener("keydown", ({ timeStamp }) => {
    (function look() {
      const [nextHeading, nextFrame] = shown();
      const isThere = nextHeading !== heading && nextFrame !== frame && nextFrame?.contentDocument.body?.textContent;
      if (isThere && !document.querySelector("main .animate-pulse")) setTimeout(() => resolve(performance.now() - timeStamp));
      else requestAnimationFrame(look);
    })();
  }, { once: true, capture: true });
})`;

async function timeStep(page: Page): Promise<number> {
  await page.waitForTimeout(1000);
  const [ms] = await Promise.all([
    page.evaluate<number>(TIME_STEP),
    page.waitForTimeout(200).then(() => page.keyboard.press("j")),
  ]);
  return ms;
}

async function median(time: () => Promise<number>): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < RUNS; run++) times.push(await time());
  return percentile(times, 0.5);
}

export async function asFounder<Result>(
  ninelink: ServerProcess,
  work: (page: Page) => Promise<Result>,
): Promise<Result> {
  const browser = await chromium.launch(launchOptions);
  try {
    const page = await browser.newPage({ baseURL: ninelink.origin });
    const { path } = await ninelink.operate({ action: "invitePerson", name: "Timer", role: "founder" });
    const person = { name: "Timer", email: `timer${Date.now()}@team.example`, password: crypto.randomUUID() };
    await page.request.post("/api/v1/sign-in-links/spend", {
      headers: { origin: ninelink.origin },
      data: { secret: path.split("#")[1], ...person },
    });
    return await work(page);
  } finally {
    await browser.close();
  }
}

/** The median milliseconds until each page is usable in Chromium, on a full load. */
export function timePages(ninelink: ServerProcess): Promise<Map<string, number>> {
  return asFounder(ninelink, async (page) => {
    const times = new Map<string, number>();
    for (const url of PAGES) times.set(`page ${url}`, await median(() => timeLoad(page, url)));
    await page.goto("/emails?state=blocked");
    await page.locator("main tbody a").first().click();
    times.set("moving to the next email", await median(() => timeStep(page)));
    return times;
  });
}
