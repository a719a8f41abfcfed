import { Readable } from "node:stream";
import { mboxReader } from "mbox-reader";
import { decodeText } from "@/lib/base/decode-text";

const CHUNK_BYTES = 64 * 1024;

export interface MailboxMessage {
  bytes: Buffer;
  /** When an mbox says that it was filed, in epoch milliseconds. */
  filedAt: number | null;
}

function* chunksOf(bytes: Buffer): Generator<Buffer> {
  for (let start = 0; start < bytes.length; start += CHUNK_BYTES) yield bytes.subarray(start, start + CHUNK_BYTES);
}

/** The messages of an mbox, or the one message of an .eml file. */
export async function* readMailbox(saved: Buffer, name: string): AsyncGenerator<MailboxMessage> {
  // Only a byte order mark starts with such a byte. Without one, each message keeps its own character set.
  const file = (saved[0] ?? 0) >= 0xef ? Buffer.from(decodeText(saved, name)) : saved;
  const lead = /^\s*(?=From [^:\s])/.exec(file.toString("latin1", 0, 1024));
  if (!lead) {
    yield { bytes: saved, filedAt: null };
    return;
  }
  for await (const { content, time } of mboxReader(Readable.from(chunksOf(file.subarray(lead[0].length))))) {
    yield { bytes: content, filedAt: time ? time.getTime() : null };
  }
}
