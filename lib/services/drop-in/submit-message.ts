import { hash } from "node:crypto";
import { asciiAddress } from "@/lib/artifact/compose/encode-header";
import type { Draft, Mailbox } from "@/lib/artifact/draft";
import { decodeHeader, parseEml, sourceOf } from "@/lib/artifact/eml/read-eml";
import { draftOf } from "@/lib/artifact/read-artifact";
import { isKeptHeader, isProviderHeader, maySetHeader } from "@/lib/artifact/safe-headers";
import type { Actor } from "@/lib/auth/actor";
import { newId } from "@/lib/base/ids";
import { Refusal } from "@/lib/base/refusal";
import { parseWith } from "@/lib/base/schema-problems";
import { findPlan } from "@/lib/db/plans";
import { artifactSchema } from "@/lib/artifact/schema";
import type { Plan } from "@/lib/gate/plan";
import type { App } from "@/lib/services/app";
import type { Submission } from "@/lib/services/plans/admission";
import { submitPlan } from "@/lib/services/plans/submit-plan";
import { chooseContract, isOwnHeader, type HeaderPair } from "./choose-contract";

/** What SMTP hands over. The addresses are in lower case, with their domains in ASCII. */
export interface SubmittedMessage {
  sender: string;
  recipients: string[];
  bytes: Buffer;
}

const ASKS_FOR_OTHER_MAIL = /^(?:resent-.*|disposition-notification-to|return-receipt-to)$/i;

/** A sender's own X- headers go out. One that gives an order which would not be carried out is refused. */
function customHeaders(headers: HeaderPair[]): Record<string, string> {
  const others = headers.filter(([name]) => !isOwnHeader(name));
  const refused = others
    .map(([name]) => name)
    .filter((name) => isProviderHeader(name) || ASKS_FOR_OTHER_MAIL.test(name));
  if (refused.length > 0) {
    throw new Refusal(
      "MALFORMED",
      `Ninelink cannot honour these headers, so leave them out: ${refused.slice(0, 10).join(", ")}.`,
    );
  }
  return Object.fromEntries(others.filter(([name]) => maySetHeader(name) && !isKeptHeader(name)));
}

/** The address as a header spells it, where one has it. */
function spellingIn(mailboxes: Mailbox[], address: string): string | undefined {
  return mailboxes.find((mailbox) => asciiAddress(mailbox.address) === address)?.address;
}

/** The envelope decides who is mailed. The headers decide only who is shown. */
function audienceOf(recipients: string[], { submittedRecipients: shown }: Draft): Plan["audience"] {
  const audience = { to: [] as string[], cc: [] as string[], bcc: [] as string[] };
  for (const address of new Set(recipients)) {
    const [to, cc] = [spellingIn(shown.to, address), spellingIn(shown.cc, address)];
    if (to) audience.to.push(to);
    else if (cc) audience.cc.push(cc);
    else audience.bcc.push(spellingIn(shown.bcc, address) ?? address);
  }
  return audience;
}

/**
 * A retry of a message with a Message-ID gets the plan of its first try, however late it comes. Any other is judged
 * afresh, and joins the edition of the same email from the last 24 hours, which skips whoever has it already.
 */
async function planIdFor(app: App, messageId: string | undefined, identity: unknown): Promise<string> {
  if (!messageId) return newId("smtp");
  const id = `smtp_${hash("sha256", JSON.stringify([messageId, identity]), "hex").slice(0, 24)}`;
  const state = (await findPlan(app.db.read, id))?.state;
  if (state === "cancelled") throw new Refusal("CONFLICT", `This message was accepted before as ${id}, and cancelled.`);
  return state === "blocked" || state === "invalidated" ? newId("smtp") : id;
}

/** Turns a whole message and its envelope into a one-to-one plan, and submits it. */
export async function submitMessage(app: App, actor: Actor, message: SubmittedMessage): Promise<Submission> {
  const parsed = await parseEml(message.bytes, "The message");
  const headers = parsed.email.headers
    .filter(({ key }) => key.startsWith("x-") || ASKS_FOR_OTHER_MAIL.test(key))
    .map(({ originalKey, value }): HeaderPair => [originalKey, decodeHeader(value)]);
  const { contract, isDigestAssumed } = chooseContract(actor, headers);
  const checked = parseWith(artifactSchema, { eml: "", headers: customHeaders(headers) }, "The message");
  const artifact = { ...checked, eml: message.bytes.toString("base64") };
  const draft = await draftOf(artifact, sourceOf(parsed));

  const audience = audienceOf(message.recipients, draft);
  const envelopeSender = spellingIn(draft.from, message.sender) ?? message.sender;
  const id = await planIdFor(app, parsed.email.messageId, [actor.id, contract, audience, draft.digest]);
  const plan = { id, contract, artifact, audience, sources: [] };
  return submitPlan(app, actor, plan, { via: "smtp", draft, isDigestAssumed, envelopeSender });
}
