import { readTable, type TableRow } from "@/lib/base/read-table";
import { Refusal } from "@/lib/base/refusal";
import { counted } from "@/lib/base/text";
import { quoted, spellList } from "@/lib/contract/wording";
import { COUNT_WORDS } from "@/lib/incident/wording";
import { outcomeOf, squeeze, suggestColumns, type Outcome } from "./export-columns";
import { readTimes } from "./read-times";
import { citableLines, unreadTimes, type Reading } from "./reading";
import type { ColumnRole, Columns, Exhibit } from "./schema";

export interface ExportTable {
  headers: string[];
  columns: Columns;
  rows: TableRow[];
}

interface ExportRow {
  line: number;
  recipient: string;
  status: string;
  outcome: Outcome | undefined;
  time: string;
  subject: string;
}

/** The header is the first row that names a recipient or a status, or else the first of several full cells. */
export async function readExportTable({ name, columns }: Exhibit, text: string): Promise<ExportTable> {
  const named = Object.values(columns ?? {});
  const isFamiliar = (cells: string[]): boolean => Object.keys(suggestColumns(cells)).length > 1;
  const hasNamed = (cells: string[]): boolean => named.every((header) => cells.map(squeeze).includes(squeeze(header)));
  const read = (isHeader: (cells: string[]) => boolean, wanted: string): ReturnType<typeof readTable> =>
    readTable([Buffer.from(text)], { name, isHeader, wanted });

  const table = await (named.length > 0
    ? read(hasNamed, `the columns ${spellList(named.map(quoted))}`)
    : read(isFamiliar, "familiar columns").catch((error: unknown) => {
        if (!(error instanceof Refusal)) throw error;
        return read((cells) => cells.filter(Boolean).length > 1, "two or more columns");
      }));
  const rows: TableRow[] = [];
  for await (const row of table.rows) rows.push(row);
  return {
    headers: table.columns,
    columns: named.length > 0 && columns ? columns : suggestColumns(table.columns),
    rows,
  };
}

function rowsOf({ headers, columns, rows }: ExportTable): ExportRow[] {
  const place = (role: ColumnRole): number => {
    const header = columns[role];
    if (header === undefined) return -1;
    return headers.includes(header) ? headers.indexOf(header) : headers.map(squeeze).indexOf(squeeze(header));
  };
  const [recipient, status, time, subject] = [place("recipient"), place("status"), place("time"), place("subject")];
  return rows
    .map(({ line, cells }) => ({
      line,
      recipient: (cells[recipient] ?? "")
        .normalize("NFKC")
        .replace(/^[^<]*<|>$/g, "")
        .toLowerCase(),
      status: cells[status] ?? "",
      outcome: outcomeOf(cells[status] ?? ""),
      time: cells[time] ?? "",
      subject: cells[subject] ?? "",
    }))
    .filter((row) => row.recipient !== "" && row.recipient !== headers[recipient]?.toLowerCase());
}

/** People, not rows. An outcome that no row records is unknown, since an export may leave that kind of event out. */
function countPeople(rows: ExportRow[]): Reading["counts"] {
  const people = (...outcomes: Outcome[]): number | undefined =>
    new Set(rows.filter(({ outcome }) => outcome && outcomes.includes(outcome)).map((row) => row.recipient)).size ||
    undefined;
  return {
    providerAccepted: people("providerAccepted", "delivered", "bounced"),
    delivered: people("delivered"),
    bounced: people("bounced"),
    failed: people("failed"),
    suppressed: people("suppressed"),
  };
}

/** The first and the last row of each outcome. */
function eventsOf(rows: (ExportRow & { at: string })[]): Reading["events"] {
  const inOrder = rows.toSorted((a, b) => Number(a.at > b.at) - Number(a.at < b.at));
  return [...new Set(inOrder.flatMap((row) => row.outcome ?? []))].flatMap((kind) => {
    const same = inOrder.filter((row) => row.outcome === kind);
    const ends = same.length === 1 ? same : same.filter((_, index) => index === 0 || index === same.length - 1);
    return ends.map(({ at, line }, index) => {
      const which =
        same.length === 1 ? "The one row" : `${index === 0 ? "First" : "Last"} of ${counted(same.length, "row")}`;
      return { at, kind, line, text: `${which} ${COUNT_WORDS[kind]}` };
    });
  });
}

/** A provider's CSV export. Where it covers several subjects, only the rows with the incident's subject count. */
export async function readExport(exhibit: Exhibit, text: string, subject?: string): Promise<Reading> {
  const { name } = exhibit;
  const lines = citableLines(text);
  const table = await readExportTable(exhibit, text);
  if (!table.columns.recipient || !table.columns.status) {
    const notes = [`${name}: say which columns hold the recipient and the status. Until then it gives no counts.`];
    return { lines, events: [], notes, needs: [] };
  }

  const all = rowsOf(table);
  const sameSubjects = new Set(
    [...new Set(all.map((row) => row.subject))].filter((each) => subject && squeeze(each) === squeeze(subject)),
  );
  const matching = all.filter((row) => sameSubjects.has(row.subject));
  const rows = matching.length > 0 ? matching : all;
  const subjects = new Set([...new Set(rows.map((row) => row.subject))].map(squeeze).filter(Boolean));
  const times = table.columns.time
    ? readTimes(
        rows.map((row) => row.time),
        exhibit,
      )
    : [];
  const { notes, needs } = unreadTimes(
    name,
    rows.map(({ line, time }, index) => ({ line, text: time, read: times[index] })),
  );

  if (all.length === 0) notes.push(`${name} has no rows with a recipient.`);
  const strange = rows.filter((row) => !row.outcome);
  if (strange[0]) {
    const words = spellList([...new Set(strange.map((row) => quoted(row.status)))]);
    notes.push(
      `${name}, from line ${strange[0].line}: ${counted(strange.length, "row has", "rows have")} a status that is not counted (${words}).`,
    );
  }
  if (rows.length < all.length)
    notes.push(
      `${name}: ${counted(all.length - rows.length, "row is", "rows are")} about another subject, and not counted.`,
    );
  if (matching.length === 0 && subjects.size > (subject ? 0 : 1)) {
    notes.push(`${name}: its rows cannot be tied to this email by subject, so its counts may include other mail.`);
  }
  const placed = rows.flatMap((row, index) => {
    const read = times[index];
    return read && "at" in read ? { ...row, at: read.at } : [];
  });
  return { lines, events: eventsOf(placed), notes, needs, counts: countPeople(rows) };
}
