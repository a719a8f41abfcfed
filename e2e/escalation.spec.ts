import { SAMPLE_ARTIFACT } from "@/lib/gate/testing/samples";
import { expect, expectAccessible, PHONE, test } from "./support/fixtures";

test.use({ viewport: PHONE });

test("a reviewer clears one waiting email and stops another on a phone", async ({ page, ninelink, signIn }) => {
  const support = await ninelink.contract({
    clauses: {
      purpose: "support",
      audience: { direct: { domains: ["*"] } },
      release: { budget: { recipients: 50, per: "day" } },
      escalate: { terms: ["refund"], amountsOver: 100, wait: "4h" },
    },
  });
  const reply = (to: string, answering: string, sentence: string) =>
    support.submit({
      audience: { list: undefined, to: [to] },
      artifact: { answering, markdown: `${sentence}\n\n${SAMPLE_ARTIFACT.markdown}` },
    });
  const fair = await reply("ana@one.example", "My trowel came bent.", "Sorry about the trowel. We have refunded it.");
  const rash = await reply("ben@two.example", "Pay me or else.", "We will send you $4,800 today.");
  await ninelink.reaches(await reply("cy@three.example", "When do I sow?", "Sow in May."), "finished");

  await signIn("reviewer");
  await page.goto("/");
  await expect(page.getByText("2 emails are waiting for you")).toBeVisible();
  await page.getByRole("link", { name: "Clear or stop" }).click();

  const [clear, stop] = [
    page.getByRole("button", { name: "Clear to send" }),
    page.getByRole("button", { name: "Stop", exact: true }),
  ];
  await expect(page.getByText("It says “refunded”.")).toBeInViewport();
  await expect(page.getByText("My trowel came bent.")).toBeVisible();
  await expect(clear).toBeInViewport();
  await expect(page.getByRole("button", { name: "Never again" })).toBeInViewport({ ratio: 1 });
  await expect(clear).toBeEnabled();
  await expectAccessible(page);
  await clear.click();

  await expect(page.getByText("It says “$4,800”.")).toBeInViewport();
  await stop.click();
  await expect(page.getByText("Nothing is waiting for you")).toBeVisible();
  expect((await ninelink.reaches(fair, "finished")).counts.providerAccepted).toBe(1);
  expect((await ninelink.reaches(rash, "cancelled")).counts.providerAccepted).toBe(0);

  await page.goto("/");
  await expect(page.getByText("2 of 3 admitted emails, 1 cleared, 1 stopped.")).toBeVisible();
});
