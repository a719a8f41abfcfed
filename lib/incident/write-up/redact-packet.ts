import { digestOfBytes } from "@/lib/base/digest";
import type { Analysis } from "@/lib/incident/analysis";
import type { Evidence } from "@/lib/incident/evidence";
import { linesOfEmail } from "@/lib/incident/exhibits/read-email";
import type { Exhibit } from "@/lib/incident/exhibits/schema";
import type { Packet } from "@/lib/incident/packet";
import type { Redactor } from "@/lib/incident/redactor";

/** An export's other columns may hold names, places and addresses of any form, so no pattern could clear them. */
const WITHHELD_ROW = "[row withheld]";

function linesToPublish({ kind, lines, name }: Evidence["exhibits"][number], { conclusions }: Analysis): string[] {
  if (kind !== "export") return lines;
  const cited = conclusions.flatMap((each) => (each.exhibit === name && each.lines ? each.lines : []));
  return lines.map((line, index) =>
    cited.some(({ from, to }) => index + 1 >= from && index + 1 <= to) ? line : WITHHELD_ROW,
  );
}

/**
 * A packet that can be published and analysed again. Each exhibit becomes its citable lines and names the digest
 * of its original, and what was read from an email or an export becomes the packet's own counts and timeline.
 */
export function redactPacket(evidence: Evidence, analysis: Analysis, { hide }: Redactor): Packet {
  const { packet, email } = evidence;
  const exhibits = evidence.exhibits.map((read, index): Exhibit => {
    const text = hide(linesToPublish(read, analysis).join("\n"));
    const { timeZone, dateOrder } = packet.exhibits[index] ?? {};
    const reading = read.kind === "chat" ? { kind: read.kind, timeZone, dateOrder } : { kind: "text" as const };
    return {
      name: hide(read.name),
      ...reading,
      digest: digestOfBytes(text),
      redactedFrom: read.redactedFrom ?? read.digest,
      text,
    };
  });
  const flattened = evidence.exhibits.filter(({ kind }) => kind !== "chat");
  const body = email
    ? linesOfEmail(email)
        .slice(linesOfEmail(email).indexOf("") + 1)
        .join("\n")
    : "";
  const unseen = analysis.findings.flatMap(({ excerpt }) => (excerpt && !body.includes(excerpt) ? excerpt : []));
  const excerpts = [...new Set([...analysis.excerpts, ...(email ? [body.slice(0, 100_000), ...unseen] : [])])].slice(
    0,
    200,
  );
  const rest: Packet = {
    ...packet,
    edition: (packet.edition ?? email) && {
      sources: [],
      subject: analysis.email?.subject,
      ...packet.edition,
      excerpts,
      artifact: undefined,
    },
    counts: {
      ...packet.counts,
      ...Object.fromEntries(Object.entries(analysis.counts).filter(([, count]) => count !== null)),
    },
    timeline: [
      ...packet.timeline,
      ...flattened.flatMap(({ events }) => events.map(({ at, kind, text }) => ({ at: at ?? undefined, kind, text }))),
    ],
    exhibits: [],
    redactTerms: [],
  };
  return { ...hide(rest), exhibits };
}
