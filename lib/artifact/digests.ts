import { digestOfBytes } from "@/lib/base/digest";
import { LAYOUT_VERSION } from "./markdown/layout";
import type { Source } from "./source";

/** A submitted message's Date, Message-ID and boundaries are in neither digest, so a resubmission has the same ones. */
export function digestsOf(source: Source): { digest: string; editionKey: string } {
  const bodies = [source.markdown, source.text, source.html].map((body) => body && digestOfBytes(body));
  const files = source.attachments.map((file) => [
    file.filename,
    file.contentType,
    file.contentId,
    digestOfBytes(file.content),
  ]);
  const editionKey = digestOfBytes(JSON.stringify([source.subject, bodies, files]));
  const { to, cc } = source.submittedRecipients;
  const rest = [
    source.markdown && LAYOUT_VERSION,
    [source.from, source.replyTo, to, cc].map((mailboxes) => mailboxes.map(({ name, address }) => [name, address])),
    source.headers.map(({ name, value }) => [name, value]),
  ];
  return { editionKey, digest: digestOfBytes(JSON.stringify([editionKey, rest])) };
}
