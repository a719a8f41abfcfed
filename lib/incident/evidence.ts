import type { IncidentCounts, TimelineEvent } from "./analysis";
import { readIncidentEmail } from "./exhibits/read-email";
import { readExhibits, type ReadExhibit } from "./exhibits/read-exhibits";
import type { IncidentEmail } from "./exhibits/reading";
import { COUNT_NAMES, type Packet } from "./packet";
import { timelineOf } from "./timeline";

/** A packet with everything in it decoded. */
export interface Evidence {
  packet: Packet;
  exhibits: ReadExhibit[];
  /** The email that the incident is about: the edition's own, or else the first among the exhibits. */
  email: IncidentEmail | undefined;
  counts: IncidentCounts;
  timeline: TimelineEvent[];
}

/** An export's rows outrank a stated count. Exports may overlap, so of several the largest count is taken. */
function countsOf(packet: Packet, exhibits: ReadExhibit[]): IncidentCounts {
  const entries = COUNT_NAMES.map((name) => {
    const fromRows = exhibits.flatMap(({ counts }) => counts?.[name] ?? []);
    return [name, fromRows.length > 0 ? Math.max(...fromRows) : (packet.counts?.[name] ?? null)];
  });
  return Object.fromEntries(entries) as IncidentCounts;
}

export async function readEvidence(packet: Packet): Promise<Evidence> {
  const { artifact, subject } = packet.edition ?? {};
  const ownEmail = artifact && (await readIncidentEmail(artifact));
  const exhibits = await readExhibits(packet.exhibits, subject ?? ownEmail?.draft.sample.subject);
  const email = ownEmail ?? exhibits.find((exhibit) => exhibit.email)?.email;
  return { packet, exhibits, email, counts: countsOf(packet, exhibits), timeline: timelineOf(packet, exhibits) };
}
