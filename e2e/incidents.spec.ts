import { readFile } from "node:fs/promises";
import { expect, expectAccessible, test } from "./support/fixtures";

const EXAMPLES = "examples/incidents";

test("a writer goes from an email, an export and a chat to a write-up that holds no address", async ({
  page,
  signIn,
}) => {
  await signIn("writer");
  await page.goto("/incidents/new");
  const files = ["edition.eml", "provider-export.csv", "chat.txt"].map((name) => `${EXAMPLES}/loose-exhibits/${name}`);
  await page.getByLabel("Exhibits or a packet").setInputFiles(files);

  const providerExport = page.getByRole("group", { name: "provider-export.csv" });
  await expect(providerExport.getByLabel("Status column")).toHaveValue("Event");
  await expect(providerExport).toContainText("could have its day or its month first");
  await providerExport.getByLabel("Time zone").selectOption("Europe/Berlin");
  await providerExport.getByLabel("Date order").selectOption("dayFirst");
  await expect(providerExport).toContainText(/2 delivered.*Oct 6, 2026, 11:00:05/);
  await page.getByLabel("Title").fill("A worker's state reached readers");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Confirm the columns and open" }).click();

  await expect(page.getByText("It first went wrong at the artifact link")).toBeVisible();
  await expect(page.getByRole("region", { name: "Clauses and their results" })).toContainText("INFERENCE_UNAVAILABLE");
  await expect(page.getByRole("list", { name: "Timeline" }).getByRole("listitem")).toHaveCount(9);
  await expectAccessible(page);

  await page.getByRole("tab", { name: /Exhibits/ }).click();
  await page.getByRole("button", { name: /chat\.txt/ }).click();
  await page.getByRole("button", { name: /\[address \d\] has just asked/ }).click();
  await page.getByRole("button", { name: "Quote in a conclusion" }).click();
  await page.getByRole("dialog").getByLabel("Conclusion").fill("A reader noticed, and asked Morgan.");
  await page.getByRole("button", { name: "Save conclusion" }).click();
  await expect(page.getByRole("dialog")).toBeHidden();

  await page.getByRole("tab", { name: "Analysis" }).click();
  await expect(page.getByRole("list", { name: "Conclusions" })).toContainText(
    "chat.txt, line 3 · Quote found in its exhibit",
  );
  await page.getByRole("button", { name: "Add a conclusion" }).click();
  await page.getByRole("dialog").getByLabel("Conclusion").fill("The agent never read the correction.");
  await page.getByRole("button", { name: "Save conclusion" }).click();
  await expect(page.getByRole("dialog")).toBeHidden();

  await page.getByRole("tab", { name: "Write-up" }).click();
  const writeUp = page.frameLocator("iframe[title='The write-up']");
  await writeUp.getByRole("link", { name: "[1]" }).click();
  await expect(writeUp.locator(":target")).toContainText("Quote found in its exhibit");

  await page.getByLabel("Also hide").fill("Morgan");
  await page.getByRole("button", { name: "Update redaction" }).click();
  await expect(page.getByRole("list", { name: "Hidden in this export" })).toContainText("Morgan");

  for (const [format, extension] of [
    ["HTML", "html"],
    ["Markdown", "md"],
    ["Redacted packet", "json"],
  ]) {
    await page.getByRole("radio", { name: format }).click();
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("link", { name: "Download" }).click(),
    ]);
    const text = await readFile(await download.path(), "utf8");
    expect(download.suggestedFilename()).toBe(`a-worker-s-state-reached-readers.${extension}`);
    expect(text).toContain("has just asked me");
    expect(text).not.toMatch(/@|noor|kenji|marta|morgan/i);
    if (extension !== "json") expect(text).toContain("Hypothesis, unsourced.");
  }
});

test("a packet opens when it is dropped, and a bad one says where it is wrong", async ({ page, signIn }) => {
  await signIn();
  await page.goto("/incidents/new");
  const drop = page.getByLabel("Exhibits or a packet");
  const buffer = Buffer.from("id: a\ntitle: A\ntimeline:\n  - at: 2026-09-28 16:29\n");
  await drop.setInputFiles({ name: "packet.yaml", mimeType: "application/yaml", buffer });
  await expect(page.getByText(/has no time zone/)).toBeVisible();

  await drop.setInputFiles(`${EXAMPLES}/1-diagnostic-in-an-edition.yaml`);
  await expect(page.getByText("It first went wrong at the requirement link")).toBeVisible();
  await expect(page.locator("mark")).toHaveText("INFERENCE_UNAVAILABLE");
  await expect(page.getByText("edition.publishedAt")).toBeVisible();
  await page.goto("/incidents");
  await expect(page.getByRole("row", { name: /An internal diagnostic/ })).toContainText("Requirement");
});
