import { startSmtpProvider } from "@/lib/channels/email/transports/testing/smtp-provider";
import { confirm, csvFile, expect, expectAccessible, test } from "./support/fixtures";

test("Home tells of an outage and of lost answers, and the provider's log settles those", async ({
  page,
  ninelink,
  signIn,
}) => {
  const provider = await startSmtpProvider();
  const trial = {
    from: "notes@garden.example",
    to: "founder@team.example",
    settings: { kind: "smtp", host: "127.0.0.1", port: provider.port },
  };
  const { ticket } = await ninelink.ok("founder", "POST /sending/tests", trial);
  await ninelink.operate({ action: "changeTransport", ticket });
  await signIn("founder");

  const notes = await ninelink.contract({ people: 8 });
  const [arrived, missed] = [notes.addresses[2]!, notes.addresses[5]!];
  provider.onCommand = (line) => (line.startsWith("MAIL") ? "454 4.7.0 Try again later" : undefined);
  provider.onMessage = ({ to }) => (to === arrived || to === missed ? "drop" : undefined);
  const plan = await notes.submit();
  await page.goto("/");
  await expect(page.getByText("The provider is taking no mail")).toBeVisible({ timeout: 40_000 });
  await expect(page.getByText("454 4.7.0 Try again later")).toBeVisible();
  await expect(page.getByText("Waiting for the provider")).toBeVisible();
  await expectAccessible(page);

  provider.onCommand = () => undefined;
  await ninelink.reaches(plan, "finished", 60);
  await page.getByRole("link", { name: "Emails", exact: true }).click();
  await expect(page.getByRole("table").getByText("Finished, 2 unknown")).toBeVisible();
  await page.goBack();
  await page.getByRole("link", { name: "Find out who was missed" }).click();
  const rows = notes.addresses.filter((address) => address !== missed).map((address) => `${address},delivered`);
  await page.getByLabel("Add the log").setInputFiles(csvFile(["Recipient,Event", ...rows].join("\n")));
  await expect(page.getByRole("list", { name: "What the log shows" })).toContainText(/1In the log.*1Missed/);
  await expectAccessible(page);

  Object.assign(provider, { onMessage() {}, messages: [] });
  await page.getByRole("button", { name: "Send to those who were missed" }).click();
  await confirm(page, "Send");
  await expect(page.getByText("No outcome is unknown")).toBeVisible();
  await expect.poll(() => provider.recipients()).toEqual([missed]);
  provider.close();
});
