import { LRUCache } from "lru-cache";
import { asciiAddress } from "@/lib/artifact/compose/encode-header";
import type { Draft, Mailbox } from "@/lib/artifact/draft";
import { decodeHeader, parseEml, sourceOf } from "@/lib/artifact/eml/read-eml";
import { draftOf } from "@/lib/artifact/read-artifact";
import { isKeptHeader, isProviderHeader, maySetHeader } from "@/lib/artifact/safe-headers";
import { artifactSchema } from "@/lib/artifact/schema";
import type { Actor } from "@/lib/auth/actor";
import { Refusal, type RefusalCode } from "@/lib/base/refusal";
import { parseWith } from "@/lib/base/schema-problems";
import { fingerprint } from "@/lib/checks/novelty";
import type { Contract } from "@/lib/contract/schema";
import { reportContent } from "@/lib/gate/judge-content";
import type { Plan } from "@/lib/gate/plan";
import type { EarlyReport } from "@/lib/services/plans/examine-plan";
import { chooseContract, isOwnHeader, type HeaderPair } from "./choose-contract";

/** What SMTP hands over. The addresses are in lower case, with their domains in ASCII. */
export interface SubmittedMessage {
  sender: string;
  recipients: string[];
  bytes: Uint8Array;
}

export interface Reading extends SubmittedMessage {
  actor: Actor;
  /** The version that it will probably be judged under, with its contract as JSON. */
  expected?: { digest: string; document: string };
}

export interface ReadMessage {
  /** Its artifact still lacks `eml`. */
  plan: Omit<Plan, "id">;
  messageId: string | undefined;
  draft: Draft;
  isDigestAssumed: boolean;
  envelopeSender: string;
  early?: EarlyReport;
}

// The content rules compile a contract's patterns once for each object.
const contracts = new LRUCache<string, Contract, string>({
  max: 20,
  memoMethod: (_digest, _stale, { context }) => JSON.parse(context),
});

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

async function read({ actor, sender, recipients, bytes, expected }: Reading): Promise<ReadMessage> {
  const parsed = await parseEml(bytes, "The message");
  const headers = parsed.email.headers
    .filter(({ key }) => key.startsWith("x-") || ASKS_FOR_OTHER_MAIL.test(key))
    .map(({ originalKey, value }): HeaderPair => [originalKey, decodeHeader(value)]);
  const { contract, isDigestAssumed } = chooseContract(actor, headers);
  const artifact = parseWith(artifactSchema, { eml: "", headers: customHeaders(headers) }, "The message");
  const draft = await draftOf(artifact, sourceOf(parsed));
  const plan = { contract, artifact, audience: audienceOf(recipients, draft), sources: [] };
  const early = expected && {
    contractDigest: expected.digest,
    report: reportContent({
      plan: { ...plan, id: "" },
      draft,
      contract: contracts.memo(expected.digest, { context: expected.document }),
      facts: {},
    }),
    fingerprint: fingerprint(draft),
  };
  const envelopeSender = spellingIn(draft.from, sender) ?? sender;
  return { plan, draft, early, isDigestAssumed, envelopeSender, messageId: parsed.email.messageId };
}

/** All the work on a message that needs no database. It runs in a thread, from which a Refusal cannot be thrown. */
export default function readMessage(reading: Reading): Promise<ReadMessage | { refusal: [RefusalCode, string] }> {
  return read(reading).catch((error: unknown) => {
    if (!(error instanceof Refusal)) throw error;
    return { refusal: [error.code, error.message] };
  });
}
