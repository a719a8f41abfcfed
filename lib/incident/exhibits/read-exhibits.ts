import { decodeText } from "@/lib/base/decode-text";
import { digestOfBytes } from "@/lib/base/digest";
import { Refusal } from "@/lib/base/refusal";
import { evidenceCache } from "@/lib/incident/evidence-cache";
import { readChat } from "./chat/read-chat";
import { readEmail } from "./read-email";
import { readExport } from "./read-export";
import { citableLines, type EmailClues, type Reading } from "./reading";
import { MOST_EXHIBIT_BYTES, type Exhibit } from "./schema";

export interface ReadExhibit extends Reading, Pick<Exhibit, "name" | "kind" | "redactedFrom"> {
  /** Of the bytes as they were handed in. */
  digest: string;
  /** Its key in the packet. */
  field: string;
}

export function bytesOfExhibit({ text, base64 }: Exhibit): Buffer {
  return text === undefined ? Buffer.from(base64 ?? "", "base64") : Buffer.from(text);
}

export async function readExhibit(exhibit: Exhibit, clues?: EmailClues): Promise<Omit<ReadExhibit, "field">> {
  const { name, kind, redactedFrom } = exhibit;
  const bytes = bytesOfExhibit(exhibit);
  const identity = { name, kind, redactedFrom, digest: digestOfBytes(bytes) };
  if (bytes.length === 0) throw new Refusal("MALFORMED", `${name} is empty.`);
  if (kind === "email") return { ...identity, ...(await readEmail(name, bytes, exhibit)) };

  const text = decodeText(bytes, name);
  if (kind === "export") return { ...identity, ...(await readExport(exhibit, text, clues)) };
  if (kind === "chat" && !exhibit.isExcerpt) return { ...identity, ...(await readChat(exhibit, text)) };
  return { ...identity, lines: citableLines(text), events: [], notes: [], needs: [] };
}

// Every view of an incident reads its exhibits again. A key names all that a reading depends on, so none is ever stale.
const readings = evidenceCache<Omit<ReadExhibit, "field">>({ maxSize: 4 * MOST_EXHIBIT_BYTES });

async function readOnce(exhibit: Exhibit, clues?: EmailClues): Promise<Omit<ReadExhibit, "field">> {
  const bytes = bytesOfExhibit(exhibit);
  const key = JSON.stringify([digestOfBytes(bytes), { ...exhibit, text: undefined, base64: undefined }, clues]);
  const reading = readings.get(key) ?? (await readExhibit(exhibit, clues));
  readings.set(key, reading, { size: bytes.length });
  return reading;
}

export async function readExhibits(exhibits: Exhibit[], clues?: EmailClues): Promise<ReadExhibit[]> {
  const read: ReadExhibit[] = [];
  for (const [index, exhibit] of exhibits.entries()) {
    read.push({
      ...(await readOnce(exhibit, exhibit.kind === "export" ? clues : undefined)),
      field: `exhibits[${index}]`,
    });
  }
  return read;
}
