import { labelFor, replaceDetails } from "@/lib/approval/details/detail";
import type { DetailFinder } from "@/lib/approval/details/detail-finder";
import { markFinder, type Mark } from "@/lib/approval/details/person";
import { SYSTEM } from "@/lib/auth/actor";
import { mapStrings } from "@/lib/base/map-strings";
import { fileMentions } from "@/lib/base/mentions";
import { findIncident, listIncidents } from "@/lib/db/incidents";
import { findPlanIn } from "@/lib/db/plans";
import { analyseIncident } from "@/lib/incident/analyse-incident";
import { readEvidence, type Evidence } from "@/lib/incident/evidence";
import { bytesOfExhibit } from "@/lib/incident/exhibits/read-exhibits";
import { findPeople } from "@/lib/incident/find-people";
import type { Packet } from "@/lib/incident/packet";
import { HIDDEN_KINDS, proseIn, redactorFor } from "@/lib/incident/redactor";
import { flattenPacket, redactPacket } from "@/lib/incident/write-up/redact-packet";
import type { App } from "@/lib/context/app";
import { examineIncident } from "@/lib/services/incidents/examine-incident";
import { storeNextRevision } from "@/lib/services/incidents/store-incident";

const PAGE = 100;
const ERASED_TITLE = "An erased email";

interface Leaving {
  address: string;
  marks: Mark[];
  /** The `seq` of each email that goes with them. */
  emails: number[];
}

function namesThem({ packet, exhibits, email }: Evidence, address: string, find: DetailFinder): boolean {
  const drafts = [email, ...exhibits.map((exhibit) => exhibit.email)].flatMap((each) => each?.draft ?? []);
  const texts = [
    ...proseIn({
      ...packet,
      exhibits: packet.exhibits.map(({ name }) => name),
      edition: { ...packet.edition, artifact: null },
    }),
    ...exhibits.map(({ lines }) => lines.join("\n")),
    ...drafts.flatMap(({ surfaces }) => surfaces.map(({ text }) => text)),
  ];
  const files = [...packet.exhibits.map(bytesOfExhibit), Buffer.from(proseIn(packet.edition).join("\n\n"))];
  return (
    texts.some((text) => find(text).length > 0) ||
    [...files, Buffer.from(texts.join("\n\n"))].some((file) => fileMentions(file, address))
  );
}

/** An address that is encoded cannot be replaced where it stands, so its line goes, or failing that the whole text. */
function withoutEncoded(text: string, address: string): string {
  const holds = (part: string): boolean => fileMentions(Buffer.from(part), address);
  if (!holds(text)) return text;
  const byLine = text.replace(/.+/g, (line) => (holds(line) ? "[withheld]" : line));
  return holds(byLine) ? text.replace(/.+/g, "[withheld]") : byLine;
}

async function redacted(evidence: Evidence, { address, marks }: Leaving): Promise<Packet> {
  const flat = flattenPacket(evidence, await analyseIncident(evidence), "stored");
  const redactor = redactorFor(evidence, HIDDEN_KINDS, { people: await findPeople(evidence, proseIn(flat)) });
  const find = markFinder(marks, true);
  const unmarked = (text: string): string => withoutEncoded(replaceDetails(text, find(text), labelFor), address);
  const packet = redactPacket(flat, { ...redactor, hide: (value) => mapStrings(redactor.hide(value), unmarked) });
  return { ...packet, contractId: evidence.packet.contractId };
}

async function eraseFrom(app: App, id: string, leaving: Leaving): Promise<void> {
  const row = await findIncident(app.db.read, { id });
  if (!row) return;
  const plan = row.contractId && row.planId ? await findPlanIn(app.db.read, row.contractId, row.planId) : undefined;
  const theirs = plan && leaving.emails.includes(plan.seq) ? plan : undefined;
  const stored: Packet = JSON.parse(row.packet);
  const hasItsSubject = theirs !== undefined && stored.title.includes(theirs.subject.trim());
  const titled = hasItsSubject ? { ...stored, title: ERASED_TITLE } : stored;
  const evidence = await readEvidence(titled);
  const isNamed = namesThem(evidence, leaving.address, markFinder(leaving.marks, theirs !== undefined));
  if (!isNamed && titled.title === stored.title) return;
  const packet = isNamed ? await redacted(evidence, leaving) : titled;
  await storeNextRevision(app, SYSTEM, row, await examineIncident(app, packet, row));
}

/** Each incident that names a person becomes its redacted packet. Call it while their emails still have their subjects. */
export async function eraseFromIncidents(app: App, leaving: Leaving): Promise<void> {
  let before: number | undefined;
  do {
    const heads = await listIncidents(app.db.read, null, before, PAGE);
    for (const { id } of heads) await eraseFrom(app, id, leaving);
    before = heads[PAGE - 1]?.seq;
  } while (before !== undefined);
}
