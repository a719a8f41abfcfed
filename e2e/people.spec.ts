import { eventually } from "@/lib/server/testing/api-client";
import { runNinelink } from "@/lib/server/testing/server-process";
import { confirm, expect, expectAccessible, PASSWORD, PHONE, test } from "./support/fixtures";

test("a founder joins by the printed link, signs out and in, and recovers a lost password", async ({
  page,
  ninelink,
}) => {
  const link = await eventually("the link", () => /http\S+#\S+/.exec(ninelink.output())?.[0]);
  await page.goto(link);
  await page.getByLabel("Your name").fill("Ada Founder");
  await page.getByLabel("Email address").fill("ada@team.example");
  await page.getByLabel("Password").fill(PASSWORD);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Continue" }).click();
  await expect(page.getByRole("heading", { name: "Set up Ninelink" })).toBeVisible();

  await page.getByRole("button", { name: "Ada Founder" }).click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();
  await page.goto(link);
  await expect(page.getByRole("heading", { name: "This link does not work" })).toBeVisible();

  await page.goto("/audiences/suppressions?q=bo");
  await page.getByLabel("Email address").fill("ada@team.example");
  await page.getByLabel("Password").fill("not the password");
  await page.keyboard.press("Enter");
  await expect(page.getByText("That address and password do not match.")).toBeVisible();
  await page.getByLabel("Password").fill(PASSWORD);
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL("/audiences/suppressions?q=bo");

  const printed = await runNinelink(["sign-in-link", "--data", ninelink.data, "--port", new URL(ninelink.origin).port]);
  await page.goto(printed.stdout.trim());
  await expect(page.getByLabel("Email address")).toHaveValue("ada@team.example");
  await page.getByLabel("Password").fill("another long password");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { name: "Home" })).toBeVisible();
});

test("a founder invites, demotes and removes a person, and makes and revokes a token", async ({
  page,
  ninelink,
  signIn,
  openPage,
}) => {
  await signIn("founder");
  await page.goto("/settings/people");
  await page.getByRole("button", { name: "Invite" }).click();
  await page.getByLabel("Their name").fill("Bo");
  await page.getByRole("button", { name: "Continue" }).click();
  await confirm(page, "Create invitation");
  const link = await page.getByRole("group", { name: "Sign-in link" }).innerText();
  await page.getByRole("button", { name: "Done" }).click();
  await expect(page.getByRole("table", { name: "Open invitations" })).toContainText("Bo");

  const phone = await openPage({ viewport: PHONE });
  await phone.goto(link);
  await expect(phone.getByRole("heading", { name: "Join Ninelink as a reviewer" })).toBeVisible();
  await phone.getByLabel("Email address").fill("bo@team.example");
  await phone.getByLabel("Password").fill(PASSWORD);
  await phone.getByRole("button", { name: "Continue" }).click();
  await phone.getByRole("button", { name: "Open the menu" }).click();
  await phone.getByRole("link", { name: "Audiences" }).click();
  await phone.getByRole("button", { name: "Upload a list" }).click({ force: true });
  await expect(phone.getByRole("tooltip")).toHaveText("Only a founder can do this.");

  await page.reload();
  await page.getByRole("button", { name: "Manage Bo" }).click();
  await page.getByRole("menuitem", { name: "Make a writer" }).click();
  await confirm(page, "Change role");
  await expectAccessible(page);
  await phone.getByRole("link", { name: "Suppressions" }).click();
  await expect(phone.getByText("Your role cannot see this")).toBeVisible();

  await page.getByRole("button", { name: "Manage Bo" }).click();
  await page.getByRole("menuitem", { name: "Remove" }).click();
  await confirm(page, "Remove person");
  await phone.reload();
  await expect(phone.getByRole("heading", { name: "Sign in" })).toBeVisible();

  const contract = await ninelink.contract();
  await page.getByRole("link", { name: "Tokens" }).click();
  await page.getByRole("button", { name: "New token" }).click();
  await page.getByLabel("Name").fill("Night agent");
  await page.getByRole("checkbox", { name: contract.id }).check();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Create token" }).click();
  const token = await page.getByRole("group", { name: "Token" }).innerText();
  expect(await ninelink.ok(token, "GET /me")).toMatchObject({ role: "agent", contracts: [contract.id] });
  await page.getByRole("button", { name: "Done" }).click();
  await page.getByRole("row", { name: "Night agent" }).getByRole("button", { name: "Revoke" }).click();
  await confirm(page, "Revoke token");
  expect((await ninelink.call(token, "GET /me")).status).toBe(401);
});
