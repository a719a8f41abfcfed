import type { IncomingMessage } from "node:http";
import { finished } from "node:stream/promises";
import type { z } from "zod";
import { decodeText } from "@/lib/base/decode-text";
import { readDocument } from "@/lib/base/read-document";
import { readJson } from "@/lib/base/read-json";
import { Refusal } from "@/lib/base/refusal";

export const MEGABYTE = 1024 * 1024;

/** A message of 25 MB with its attachments encoded, in base64 once more. */
export const MOST_PLAN_BYTES = 64 * MEGABYTE;

/** The body as it arrives, refused as soon as it is known to be too long. */
export async function* bodyChunks(incoming: IncomingMessage, maxBytes: number): AsyncGenerator<Buffer> {
  const tooLarge = (): Refusal =>
    new Refusal("TOO_LARGE", `The request is larger than ${Number((maxBytes / MEGABYTE).toFixed(2))} MB.`);
  if (Number(incoming.headers["content-length"]) > maxBytes) throw tooLarge();
  let received = 0;
  // The socket has to outlive a refusal, or the client would never see it.
  for await (const chunk of incoming.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    if ((received += chunk.length) > maxBytes) throw tooLarge();
    yield chunk;
  }
}

export async function bodyBytes(incoming: IncomingMessage, maxBytes = MEGABYTE): Promise<Buffer> {
  const chunks: Buffer[] = [];
  for await (const chunk of bodyChunks(incoming, maxBytes)) chunks.push(chunk);
  return Buffer.concat(chunks);
}

const LONGEST_DISCARD_MS = 3000;

/** Closing a connection while its client still sends resets it, and the client then never reads why it was refused. */
export async function discardBody(incoming: IncomingMessage): Promise<void> {
  if (incoming.complete) return;
  const discard = (): void => {
    while (incoming.read() !== null);
  };
  incoming.on("readable", discard);
  discard();
  await finished(incoming, { signal: AbortSignal.timeout(LONGEST_DISCARD_MS) }).catch(() => undefined);
}

export const hasJsonBody = (incoming: IncomingMessage): boolean => /json/i.test(incoming.headers["content-type"] ?? "");

/** An empty body reads as an empty object, so that a POST with nothing to say needs none. */
export async function parseBody<Body>(
  incoming: IncomingMessage,
  schema: z.ZodType<Body>,
  maxBytes?: number,
): Promise<Body> {
  const name = "The request";
  const text = decodeText(await bodyBytes(incoming, maxBytes), name) || "{}";
  return hasJsonBody(incoming) ? readJson(text, schema, name) : readDocument(text, schema, name);
}
