import { Readable } from "node:stream";
import { mboxReader } from "mbox-reader";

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
export async function* readMailbox(file: Buffer): AsyncGenerator<MailboxMessage> {
  const lead = /^(?:\xef\xbb\xbf)?\s*(?=From [^:\s])/.exec(file.toString("latin1", 0, 1024));
  if (!lead) {
    yield { bytes: file, filedAt: null };
    return;
  }
  for await (const { content, time } of mboxReader(Readable.from(chunksOf(file.subarray(lead[0].length))))) {
    yield { bytes: content, filedAt: time ? time.getTime() : null };
  }
}
