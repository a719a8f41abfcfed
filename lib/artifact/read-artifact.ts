import { detectMimeType } from "nodemailer/lib/mime-funcs";
import { buildDraft } from "./build-draft";
import type { Draft } from "./draft";
import { readEml } from "./eml/read-eml";
import { parseMailboxes } from "./header-text";
import { MAX_MESSAGE_BYTES, refuseIfLarger } from "./limits";
import type { Artifact } from "./schema";
import { emptySource, type Source } from "./source";

/** Reads an email into all that judging and sending need. */
export async function readArtifact(artifact: Artifact): Promise<Draft> {
  const source = artifact.eml === undefined ? fromParts(artifact) : await readEml(Buffer.from(artifact.eml, "base64"));
  return buildDraft({ ...source, answering: artifact.answering ?? null });
}

function fromParts(artifact: Artifact): Source {
  const { markdown = null, text = null, html = null, attachments = [] } = artifact;
  const contents = [markdown, text, html, ...attachments.map(({ content }) => content)];
  refuseIfLarger(
    "The email",
    contents.reduce((total, content) => total + (content?.length ?? 0), 0),
    MAX_MESSAGE_BYTES,
  );

  const headers = { ...artifact.headers };
  if (artifact.inReplyTo) headers["In-Reply-To"] = artifact.inReplyTo;
  const references = [artifact.references ?? []].flat().join(" ");
  if (references) headers.References = references;

  return {
    ...emptySource(),
    from: parseMailboxes(artifact.from ?? ""),
    replyTo: [artifact.replyTo ?? []].flat().flatMap(parseMailboxes),
    subject: artifact.subject ?? "",
    markdown,
    text,
    html,
    headers: Object.entries(headers).map(([name, value]) => ({ name, value })),
    attachments: attachments.map(({ filename, content, contentType, contentId }) => ({
      filename,
      contentType: contentType ?? detectMimeType(filename),
      contentId: contentId ?? null,
      content: Buffer.from(content, "base64"),
    })),
  };
}
