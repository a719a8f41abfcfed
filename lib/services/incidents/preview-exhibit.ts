import { decodeText } from "@/lib/base/decode-text";
import { readExportTable } from "@/lib/incident/exhibits/read-export";
import { bytesOfExhibit, readExhibit } from "@/lib/incident/exhibits/read-exhibits";
import type { Exhibit } from "@/lib/incident/exhibits/schema";
import type { ExhibitPreview } from "./views";

/** How a file would be read, for its writer to confirm. Nothing is stored. */
export async function previewExhibit(exhibit: Exhibit): Promise<ExhibitPreview> {
  const { lines, counts = {}, events, needs, notes } = await readExhibit(exhibit);
  const table =
    exhibit.kind === "export" ? await readExportTable(exhibit, decodeText(bytesOfExhibit(exhibit))) : undefined;
  return {
    lineCount: lines.length,
    table: table ? { headers: table.headers, columns: table.columns } : null,
    counts,
    firstInstant: events.flatMap(({ at }) => at ?? []).sort()[0] ?? null,
    needs,
    notes,
  };
}
