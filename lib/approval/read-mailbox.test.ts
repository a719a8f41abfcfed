import { expect, it } from "vitest";
import { readMailbox } from "./read-mailbox";

async function read(text: string | Buffer) {
  const messages = [];
  for await (const { bytes, filedAt } of readMailbox(Buffer.from(text), "old.mbox"))
    messages.push({ text: bytes.toString(), filedAt });
  return messages;
}

const MBOX =
  "From a@shop.example Mon Oct  5 09:00:00 2026\nSubject: One\n\n>From us, café\n\nFrom - \nSubject: Two\n\nBye\n";

it.each([MBOX, MBOX.replaceAll("\n", "\r\n"), `\ufeff\n${MBOX}`, Buffer.from(`\ufeff${MBOX}`, "utf16le")])(
  "splits an mbox, and undoes its quoting",
  async (text) => {
    const [first, second] = await read(text);
    expect(first).toEqual({ text: "Subject: One\n\nFrom us, café", filedAt: Date.parse("2026-10-05T09:00:00Z") });
    expect(second?.text).toBe("Subject: Two\n\nBye");
  },
);

it("leaves one message whole, though a line of it starts with From", async () => {
  const text = "From: a@shop.example\n\nFrom now on we open at nine.\n";
  expect(await read(text)).toEqual([{ text, filedAt: null }]);
});
