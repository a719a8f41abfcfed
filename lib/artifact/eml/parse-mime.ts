import PostalMime, { type Email } from "postal-mime";
import { MAX_MIME_DEPTH, MAX_MIME_PARTS } from "@/lib/artifact/limits";
import { messageOf, Refusal } from "@/lib/base/refusal";

/** A node of postal-mime's part tree, which alone says how each part was encoded. */
export interface MimePart {
  childNodes: MimePart[];
  content: ArrayBuffer | null;
  contentType: { multipart: string | false; parsed: { value: string; params: Record<string, string | undefined> } };
  contentTransferEncoding: { encoding: string };
  getTextContent(): string;
}

export async function parseMime(bytes: Uint8Array, name: string): Promise<{ email: Email; parts: MimePart[] }> {
  const parser = new PostalMime({
    forceRfc822Attachments: true,
    maxNestingDepth: MAX_MIME_DEPTH,
    maxPartCount: MAX_MIME_PARTS,
  });
  try {
    const email = await parser.parse(bytes);
    return { email, parts: flatten((parser as unknown as { root: MimePart }).root) };
  } catch (error) {
    throw new Refusal("MALFORMED", `${name} cannot be read as an email: ${messageOf(error)}.`);
  }
}

function flatten(part: MimePart): MimePart[] {
  return [part, ...part.childNodes.flatMap(flatten)];
}
