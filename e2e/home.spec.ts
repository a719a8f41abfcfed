import { confirm, expect, expectAccessible, test } from "./support/fixtures";

test("Home shows what waits and pauses sending, and the keyboard reaches everything", async ({
  page,
  ninelink,
  signIn,
}) => {
  const contract = await ninelink.contract({ clauses: { release: { delay: "2h" } } });
  await contract.submit({ artifact: { subject: "Hello undefined" } });
  await contract.submit({ artifact: { subject: "Lighthouses of the north" } });
  await ninelink.ok("agent", "POST /contracts", contract.document({ forbid: { terms: ["folks"] } }));
  await signIn("founder");
  await page.goto("/");

  const waiting = page.getByRole("row", { name: "Lighthouses" });
  await expect(waiting).toContainText(/Goes out in 1h 5\dm/);
  await expect(page.getByRole("list", { name: "Versions to approve" })).toContainText("version 2");
  await expect(page.getByRole("list", { name: "Clauses that block most" })).toContainText("Broken values");
  await expectAccessible(page);

  await page.getByRole("button", { name: "Pause" }).click();
  await page.getByRole("menuitem", { name: "Only" }).click();
  await expect(waiting).toContainText("Paused until a founder resumes");
  await page.getByRole("button", { name: "Resume sending" }).click();
  await confirm(page, "Resume sending");

  await page.keyboard.press("c");
  await page.getByRole("dialog").getByRole("textbox").pressSequentially("go easy? on the jokes");
  await page.getByRole("button", { name: "File it" }).click();
  await expect(page.getByRole("list", { name: "Corrections" })).toContainText("go easy? on the jokes");
  await expect(page.getByRole("list", { name: "Held emails" })).toContainText("3 recipients are waiting");

  await page.keyboard.press("Shift+?");
  await expect(page.getByRole("dialog", { name: "Keyboard shortcuts" })).toContainText("File a correction");
  await page.keyboard.press("Escape");
  await page.keyboard.type("gc");
  await expect(page).toHaveURL("/contracts");
  await expect(page.getByRole("dialog")).toBeHidden();

  await page.keyboard.press("ControlOrMeta+k");
  await page.getByRole("combobox", { name: "Search and commands" }).fill("lighthouses");
  await page.getByRole("option", { name: "Lighthouses of the north" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Lighthouses of the north");
});
