import { startXStandIn, type XStandIn } from "@/lib/channels/posts/platforms/stand-ins/x";
import { overlay } from "@/lib/gate/testing/samples";
import { ACCOUNT, PIXEL, postsOf, SIX_POSTS, THREAD_CONTRACT } from "@/lib/gate/testing/threads";
import { connectAccount } from "@/lib/release/testing/connect";
import { eventually } from "@/lib/server/testing/api-client";
import { test as base, confirm, expect, expectAccessible, PHONE } from "./support/fixtures";

const HALF = "2 of 6 published, 2 read back";
const WHOLE = "6 of 6 published, 6 read back";
const CLAIMS_SUCCESS = /complete|finished/i;

const test = base.extend<{ x: XStandIn; submit: (id: string, posts: (string | object)[]) => Promise<void> }>({
  async x({ ninelink }, use) {
    const x = await startXStandIn();
    await connectAccount(ninelink, ACCOUNT, x.credentials);
    await use(x);
    x.close();
  },

  async submit({ ninelink, x: _ }, use) {
    const {
      id: contract,
      version,
      digest,
    } = await ninelink.ok("agent", "POST /contracts", overlay(THREAD_CONTRACT, { id: "garden" }));
    await ninelink.operate({ action: "approveContract", contract, version });
    await use(async (id, posts) => {
      const plan = {
        id,
        contract: { id: contract, digest },
        audience: { account: ACCOUNT },
        artifact: { posts: postsOf(posts) },
      };
      await ninelink.call("agent", "POST /plans", plan);
    });
  },
});

const live = ({ posts }: XStandIn) => posts.filter(({ isRemoved }) => !isRemoved);

test("authentication fails at the third of six posts, nothing says complete, and finishing leaves six in order", async ({
  page,
  ninelink,
  signIn,
  x,
  submit,
}) => {
  x.onPublish = () => (x.posts.length === 2 ? "auth" : undefined);
  await submit("mulch", SIX_POSTS);
  await signIn();
  const main = page.getByRole("main");

  await page.goto("/emails");
  await expect(async () => {
    await page.reload();
    await expect(main.getByText(HALF)).toBeVisible({ timeout: 3000 });
  }).toPass();
  await expect(page.getByRole("table")).not.toContainText(CLAIMS_SUCCESS);

  await page.goto("/");
  const task = page.getByRole("list", { name: "Threads that are not whole" });
  await expect(task).toContainText(HALF);
  await expect(task).toContainText(/Authentication failed: 401 .*Unauthorized/);
  await expect(task.getByRole("link", { name: /^Open post/ })).toHaveCount(2);
  await expect(main).not.toContainText(CLAIMS_SUCCESS);
  await expectAccessible(page);

  await task.getByRole("link", { name: /^Tomatoes split/ }).click();
  const posts = page.getByRole("group", { name: "The thread" }).getByRole("listitem");
  await expect(posts).toContainText([/Read back/, /Read back/, /Not published/, /Queued/, /Queued/, /Queued/]);
  const effect = page.getByRole("list", { name: "Trace" }).getByRole("button", { name: /^effect/i });
  await expect(effect).not.toContainText("Proven");
  await expect(page.locator("#diff").getByText("Mismatch")).toBeVisible();
  await expect(main).not.toContainText(CLAIMS_SUCCESS);
  await expectAccessible(page);

  Object.assign(x, { onPublish: () => undefined, credentials: { ...x.credentials, accessToken: "a-new-token" } });
  await page.getByRole("link", { name: "Account settings" }).click();
  await expect(page.getByRole("button", { name: "Disconnect" })).toBeInViewport();
  await connectAccount(ninelink, ACCOUNT, x.credentials);
  await page.goBack();
  await page.getByRole("button", { name: "Finish", exact: true }).click();
  await expect(page.getByRole("dialog")).toContainText(`${ACCOUNT}, on X`);
  await expect(page.getByRole("list", { name: "The posts" }).getByRole("listitem")).toHaveText(SIX_POSTS.slice(2));
  await confirm(page, "Publish 4 posts");

  await expect(page.locator("#release")).toContainText(WHOLE);
  await expect(effect).toContainText("Proven");
  expect(x.posts.map(({ text, parentId }) => [text, parentId])).toEqual(
    SIX_POSTS.map((text, index) => [text, x.posts[index - 1]?.id ?? null]),
  );

  x.posts[3]!.isRemoved = true;
  await page.getByRole("button", { name: "Read again" }).click();
  await expect(posts.nth(3)).toContainText("Missing", { timeout: 90_000 });
  await expect(effect).not.toContainText("Proven");
});

test("a founder on a phone settles a lost answer by its link, and takes another thread down", async ({
  openPage,
  signIn,
  x,
  submit,
}) => {
  const page = await openPage({ viewport: PHONE });
  await signIn("founder", page);
  x.onPublish = (text) => (text === SIX_POSTS[1] ? "lostAnswer" : text === "Stake them." ? "rejected" : undefined);
  x.isLagging = true;
  await submit("mulch", SIX_POSTS.slice(0, 3));
  await page.goto("/");
  const task = page.getByRole("list", { name: "Threads that are not whole" });
  await expect(task).toContainText("1 of 3 published, 1 read back, 1 unknown");
  const topOf = async (name: string) => (await task.getByRole("button", { name, exact: true }).boundingBox())?.y;
  expect(await topOf("Finish")).toBe(await topOf("I found it"));
  await task.getByRole("button", { name: "I found it" }).click();
  await page.getByLabel("The post's link").fill(`https://x.com/labs/status/${x.posts[1]!.id}`);
  await page.getByRole("button", { name: "Continue" }).click();
  await confirm(page, "Publish 1 post");
  await eventually("the last post", () => x.posts.length === 3);

  await submit("beans", ["Sow beans in May, once the soil is warm.", "Stake them."]);
  await expect(task).toContainText("1 of 2 published");
  await task.getByRole("button", { name: "Take down" }).click();
  await expect(page.getByRole("list", { name: "The posts" })).toHaveText("Sow beans in May, once the soil is warm.");
  await confirm(page, "Delete 1 post");
  await expect(task).toBeHidden();
  await expect.poll(() => live(x).map(({ text }) => text)).toEqual(SIX_POSTS.slice(0, 3));
});

test("a finding is marked in its post, and Review, Never again, a fix claim and an incident work on a thread", async ({
  page,
  ninelink,
  signIn,
  submit,
  x,
}) => {
  const images = [{ content: PIXEL, alt: "A split tomato" }];
  await submit("leak", [{ text: "Tomatoes <b>split</b> after rain.", images }, "Status: UPSTREAM_TIMEOUT"]);
  await submit("mulch", SIX_POSTS);
  await signIn();
  const posts = page.getByRole("group", { name: "The thread" }).getByRole("listitem");

  await page.goto("/emails/leak");
  await expect(posts.first()).toContainText("Tomatoes <b>split</b> after rain.");
  await expect(posts.first().getByRole("figure")).toContainText("A split tomato");
  await page
    .getByRole("region", { name: "Clauses and their results" })
    .getByRole("button", { name: /UPSTREAM_TIMEOUT/ })
    .click();
  await expect(posts.nth(1).locator("mark[data-chosen]")).toContainText("UPSTREAM_TIMEOUT");
  await expectAccessible(page);

  await eventually("the thread", () => x.posts.length === 6);
  await page.goto("/review");
  await expect(posts).toContainText(SIX_POSTS);
  await page.getByRole("button", { name: "Never again" }).click();
  await page.getByLabel("What must change?").fill("Never tell people when to water.");
  await page.getByLabel("Which sentence is wrong?").selectOption(SIX_POSTS[4]!);
  await page.getByRole("button", { name: "Propose the rule" }).click();
  await expect(page.getByRole("dialog", { name: "Version 2 is proposed" })).toContainText("posts are held");

  await ninelink.operate({ action: "approveContract", contract: "garden", version: 2 });
  await page.goto("/fix-claims");
  await page.getByRole("button", { name: "Is it fixed?" }).click();
  await expect(page.getByText("That thread would now be blocked; no thread has been admitted since.")).toBeVisible();
  await expect(page.getByRole("list", { name: "Ladder" })).toContainText("No post has been read back");

  await page.goto("/emails/leak");
  await page.getByRole("button", { name: /incident/i }).click();
  await page.getByRole("button", { name: "Not now" }).click();
  await expect(page.getByRole("heading", { name: "The thread" })).toBeVisible();
  await expect(posts.nth(1).locator("mark")).toContainText("UPSTREAM_TIMEOUT");
  await expect(posts).toContainText(["Not published", "Not published"]);
});

base(
  "posts are offered only once an account is connected, and their starter can be proposed as it stands",
  async ({ page, ninelink, signIn }) => {
    await signIn();
    for (const [path, shown] of [
      ["/contracts/new?starter=newsletter", "What it permits"],
      ["/contracts/new", "Newsletter"],
      ["/", "Nothing right now."],
    ] as const) {
      await page.goto(path);
      await expect(page.getByText(shown).first()).toBeVisible();
      await expect(page.getByRole("main")).not.toContainText(/\b(threads?|posts)\b/i);
    }

    const x = await startXStandIn();
    await connectAccount(ninelink, ACCOUNT, x.credentials);
    x.close();
    await page.goto("/contracts/new");
    await page.getByRole("link", { name: /^Threads/ }).click();
    await expect(page.getByLabel("Accounts for posts")).toHaveValue(ACCOUNT);
    await expect(page.getByLabel(/^Canary/)).toHaveCount(0);
    await page.getByLabel("Most posts in one thread").fill("4");
    await expectAccessible(page);
    await page.getByRole("button", { name: /^Propose/ }).click();
    await expect(page).toHaveURL(/versions\/1/);
    await expect(page.getByText("A thread of up to 4 posts may be published").first()).toBeVisible();
  },
);
