import { setImmediate as giveWay } from "node:timers/promises";
import { DateTime } from "luxon";
import { readMailbox, type MailboxMessage } from "@/lib/approval/read-mailbox";
import { parseEml, sourceOf } from "@/lib/artifact/eml/read-eml";
import type { Actor } from "@/lib/auth/actor";
import { digestOfBytes } from "@/lib/base/digest";
import { Refusal } from "@/lib/base/refusal";
import { hasPastEmail, insertPastEmail } from "@/lib/db/past-emails";
import { appendReceipt, type NewRecord } from "@/lib/db/receipts";
import type { Transaction } from "@/lib/db/store";
import type { App } from "@/lib/services/app";
import { readableContract } from "@/lib/services/contracts/stored-version";
import type { ImportResult } from "./views";

/** Each batch is one write, so that no write is long. */
const BATCH_EMAILS = 100;
const BATCH_BYTES = 4 * 1024 * 1024;
const MOST_SKIPPED = 1000;

interface PastEmail {
  digest: string;
  sentAt: number | null;
  record: NewRecord;
}

async function readMessage({ bytes, filedAt }: MailboxMessage, name: string): Promise<PastEmail> {
  const parsed = await parseEml(bytes, name);
  const sent = DateTime.fromRFC2822(parsed.email.headers.find(({ key }) => key === "date")?.value ?? "");
  const [recipient] = sourceOf(parsed).submittedRecipients.to;
  return {
    // The same message has other line ends in an mbox than in a file of its own.
    digest: digestOfBytes(bytes.toString("latin1").replaceAll("\r\n", "\n").trim()),
    sentAt: sent.isValid ? sent.toMillis() : filedAt,
    record: { content: JSON.stringify({ eml: bytes.toString("base64") }), address: recipient?.address || undefined },
  };
}

async function storeBatch(
  tx: Transaction,
  actor: Actor,
  contractId: string,
  at: number,
  batch: PastEmail[],
): Promise<number> {
  let stored = 0;
  for (const { digest, sentAt, record } of batch) {
    if (await hasPastEmail(tx, contractId, digest)) continue;
    const seq = await appendReceipt(tx, {
      at,
      kind: "pastEmailImported",
      actor,
      contract: contractId,
      facts: {},
      records: [record],
    });
    await insertPastEmail(tx, { seq, contractId, digest, sentAt });
    stored++;
  }
  return stored;
}

/** Keeps the messages of an .eml file or an mbox for backtests. Importing a file again adds only what is missing. */
export async function importPastMail(
  app: App,
  actor: Actor,
  id: string,
  file: { name: string; bytes: Buffer },
): Promise<ImportResult> {
  await readableContract(app.db.read, actor, id);
  const result: ImportResult = { imported: 0, duplicates: 0, skipped: [] };
  let [count, batchBytes] = [0, 0];
  const batch: PastEmail[] = [];
  async function flush(): Promise<void> {
    const stored = await app.db.write((tx) => storeBatch(tx, actor, id, app.clock.now(), batch));
    result.imported += stored;
    result.duplicates += batch.length - stored;
    batch.length = batchBytes = 0;
  }

  for await (const message of readMailbox(file.bytes, file.name)) {
    count++;
    try {
      batch.push(
        await readMessage(message, message.bytes === file.bytes ? file.name : `Message ${count} of ${file.name}`),
      );
      batchBytes += message.bytes.length;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (result.skipped.push({ message: count, reason: error.message }) === MOST_SKIPPED) {
        result.skipped.unshift({
          message: count,
          reason: `${file.name} was read only to message ${count}, since so many were not emails.`,
        });
        break;
      }
    }
    await (batch.length >= BATCH_EMAILS || batchBytes >= BATCH_BYTES ? flush() : giveWay());
  }
  await flush();
  if (result.imported + result.duplicates === 0)
    throw new Refusal("MALFORMED", result.skipped[0]?.reason ?? `${file.name} holds no email.`);
  return result;
}
