import { createReadStream } from "node:fs";
import { textDecoderFor } from "@/lib/base/decode-text";
import { Refusal } from "@/lib/base/refusal";
import { unreadableFile } from "./files";

/** Above the largest plan, once it has been escaped as a record. */
const MOST_LINE_CHARACTERS = 256_000_000;

/** A file's lines in batches, with how many bytes have been read so far. */
export async function* lineBatches(path: string): AsyncGenerator<{ lines: string[]; bytesRead: number }> {
  let decode: ReturnType<typeof textDecoderFor> | undefined;
  let unfinished = "";
  let bytesRead = 0;
  try {
    for await (const chunk of createReadStream(path) as AsyncIterable<Buffer>) {
      decode ??= textDecoderFor(chunk, "The file");
      const [first = "", ...rest] = decode(chunk).split(/\r\n|\r|\n/);
      const lines = [unfinished + first, ...rest];
      unfinished = lines.pop() ?? "";
      if (unfinished.length > MOST_LINE_CHARACTERS)
        throw new Refusal("TOO_LARGE", "A line is longer than any in an export.");
      yield { lines, bytesRead: (bytesRead += chunk.length) };
    }
  } catch (error) {
    throw error instanceof Refusal ? error : unreadableFile(path, error);
  }
  yield { lines: [unfinished + (decode?.() ?? "")], bytesRead };
}
