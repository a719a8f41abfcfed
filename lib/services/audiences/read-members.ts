import { z } from "zod";
import { isAddress } from "@/lib/base/fields";
import { readTable } from "@/lib/base/read-table";
import { Refusal } from "@/lib/base/refusal";
import { shorten } from "@/lib/base/text";
import type { Member } from "@/lib/db/audiences";

const MOST_FIELDS = 100;
const LONGEST_VALUE = 5000;

export interface SkippedRow {
  /** The line of a CSV file, or the place in a JSON list, from 1. */
  line: number;
  value: string;
  reason: string;
}

export type MemberRow = (Member & { line: number }) | SkippedRow;

export interface MemberSource {
  fields: string[];
  rows: AsyncIterable<MemberRow> | Iterable<MemberRow>;
}

const valueSchema = z.union([z.string(), z.number(), z.boolean(), z.null()]);
export const memberListSchema = z.array(
  z.union([z.string(), z.record(z.string(), valueSchema)], "must be an address, or an object of plain values"),
);

/** "First Name" becomes the merge field first_name. */
const fieldName = (column: string): string =>
  column
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, "_");

const ADDRESS_COLUMNS = ["email", "e_mail", "email_address", "e_mail_address", "emailaddress"];

/** `email` itself wins over its other spellings. */
function addressColumn(names: string[], extra: string[] = []): number {
  return [...ADDRESS_COLUMNS, ...extra].map((name) => names.indexOf(name)).find((index) => index >= 0) ?? -1;
}

function toMember(line: number, names: string[], cells: string[], addressAt: number): MemberRow {
  const written = cells[addressAt] ?? "";
  const address = (/<([^<>]+)>$/.exec(written)?.[1] ?? written)
    .replace(/^(mailto:|'(?=[=+@-]))/i, "")
    .trim()
    .toLowerCase();
  const skip = (reason: string): SkippedRow => ({ line, value: shorten(written || cells.join(", "), 200), reason });
  if (!isAddress(address)) return skip(written ? "It is not an email address." : "It has no address.");
  if (cells.slice(names.length).some(Boolean))
    return skip("It has more cells than the header, so a value may hold an unquoted separator.");
  if (cells.some((cell) => cell.length > LONGEST_VALUE))
    return skip(`A value is longer than ${LONGEST_VALUE} characters.`);
  const fields = names.flatMap((name, index) =>
    name && index !== addressAt && cells[index] ? [[name, cells[index]]] : [],
  );
  return { line, address, fields: JSON.stringify(Object.fromEntries(fields)) };
}

function fieldsOf(names: string[], addressAt: number): string[] {
  const named = names.filter(Boolean);
  const twice = named.find((name, index) => named.indexOf(name) !== index);
  if (named.length > MOST_FIELDS) throw new Refusal("TOO_LARGE", `The list has more than ${MOST_FIELDS} columns.`);
  if (twice)
    throw new Refusal("MALFORMED", `The list has two columns named ${shorten(twice, 100)}. Rename or remove one.`);
  return names.filter((name, index) => name && index !== addressAt);
}

/** `otherAddressColumns` are further names that the address column may have. */
export async function membersOfCsv(
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  otherAddressColumns: string[] = [],
): Promise<MemberSource> {
  const table = await readTable(chunks, {
    name: "The list",
    wanted: "a column named email",
    isHeader: (cells) => addressColumn(cells.map(fieldName), otherAddressColumns) >= 0,
  });
  const names = table.columns.map(fieldName);
  const addressAt = addressColumn(names, otherAddressColumns);
  async function* rows(): AsyncGenerator<MemberRow> {
    for await (const { line, cells } of table.rows) yield toMember(line, names, cells, addressAt);
  }
  return { fields: fieldsOf(names, addressAt), rows: rows() };
}

export function membersOfJson(list: z.output<typeof memberListSchema>): MemberSource {
  const fields = new Set<string>();
  const rows = list.map((entry, index) => {
    const record = typeof entry === "string" ? { email: entry } : entry;
    const names = Object.keys(record).map(fieldName);
    const addressAt = addressColumn(names);
    for (const field of fieldsOf(names, addressAt)) fields.add(field);
    return toMember(
      index + 1,
      names,
      Object.values(record).map((value) => String(value ?? "").trim()),
      addressAt,
    );
  });
  return { fields: fieldsOf([...fields], -1), rows };
}
