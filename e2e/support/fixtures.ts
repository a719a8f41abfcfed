import { test as base, expect, type Page } from "@playwright/test";
import type { Environment } from "@/lib/config/config";
import { startServerProcess, type ServerProcess } from "@/lib/server/testing/server-process";
import { accessibilityFaults, watchErrors } from "./page-health";

export { expect };

export const PHONE = { width: 390, height: 844 };
export const PASSWORD = "a long test password";
const NAMES = { founder: "Fern Founder", reviewer: "Remy Reviewer", writer: "Wren Writer" };

type Role = keyof typeof NAMES;

interface Fixtures {
  /** Settings for the server, through `test.use`. */
  serverEnv: Environment;
  /** An empty Ninelink for this test alone, with its API client. */
  ninelink: ServerProcess;
  /** The test fails if any are left at its end. */
  consoleErrors: string[];
  /** Signs `page` in as a new person in that role, as ROLE@team.example. Once for each role. */
  signIn: (role?: Role, page?: Page) => Promise<void>;
  /** A page in a browser of its own, for a second person. */
  openPage: (options?: { viewport?: typeof PHONE }) => Promise<Page>;
}

export const test = base.extend<Fixtures>({
  serverEnv: [{}, { option: true }],

  async ninelink({ serverEnv }, use) {
    const server = await startServerProcess({ env: serverEnv });
    await use(server);
    await server.stop();
  },

  baseURL: ({ ninelink }, use) => use(ninelink.origin),

  consoleErrors: [
    async ({ context }, use) => {
      const errors: string[] = [];
      watchErrors(context, errors);
      await use(errors);
      expect(errors, "console errors").toEqual([]);
    },
    { auto: true },
  ],

  signIn: ({ ninelink, page: firstPage }, use) =>
    use(async (role = "founder", page = firstPage) => {
      const { path } = await ninelink.operate({ action: "invitePerson", name: NAMES[role], role });
      const response = await page.request.post("/api/v1/sign-in-links/spend", {
        headers: { origin: ninelink.origin },
        data: { secret: path.split("#")[1], name: NAMES[role], email: `${role}@team.example`, password: PASSWORD },
      });
      await expect(response).toBeOK();
    }),

  async openPage({ browser, baseURL, consoleErrors }, use) {
    const pages: Page[] = [];
    await use(async (options) => {
      const context = await browser.newContext({ baseURL, ...options });
      watchErrors(context, consoleErrors);
      const page = await context.newPage();
      pages.push(page);
      return page;
    });
    await Promise.all(pages.map((page) => page.context().close()));
  },
});

export async function expectAccessible(page: Page) {
  expect(await accessibilityFaults(page)).toEqual([]);
}

/** Confirms the pending operation that is on screen. */
export async function confirm(page: Page, label: string | RegExp) {
  const dialog = page.getByRole("dialog").filter({ hasText: "This confirmation works once" });
  await dialog.getByRole("button", { name: label }).click();
  await expect(dialog).toBeHidden();
}

export const csvFile = (text: string) => ({ name: "people.csv", mimeType: "text/csv", buffer: Buffer.from(text) });
