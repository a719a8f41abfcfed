import { containing } from "./erasure";
import { clearSieves } from "./member-blocks";
import { allOf, execute, fragment, raw, selectAll } from "./sql";
import type { SqlValue, Store, Transaction } from "./store";

/** A column outside the log's records that holds a provider's, a teammate's or a list's own words. */
interface FreeText {
  table: string;
  keys: string[];
  column: string;
}

const FREE_TEXT: FreeText[] = [
  { table: "Plan", keys: ["seq"], column: "subject" },
  { table: "Plan", keys: ["seq"], column: "holdDetail" },
  { table: "Plan", keys: ["seq"], column: "stopFindings" },
  { table: "Delivery", keys: ["planSeq", "position"], column: "reply" },
  { table: "Delivery", keys: ["planSeq", "position"], column: "fields" },
  { table: "AudienceMember", keys: ["generation", "address"], column: "fields" },
  { table: "ContractVersion", keys: ["contractId", "version"], column: "declineReason" },
  { table: "Broker", keys: ["id"], column: "outages" },
  { table: "Destination", keys: ["id"], column: "lastError" },
];

export interface Cell extends FreeText {
  row: Record<string, SqlValue>;
  text: string;
}

/** Every such cell that may hold the address. It reads whole tables, so it is for work done aside. */
export async function cellsHolding({ sql }: Store, address: string): Promise<Cell[]> {
  // SQLite folds the case of ASCII alone.
  const pattern = containing(address).params.map((text) => String(text).replace(/[^ -~]/gu, "_"));
  const isLike = { ...containing(address), params: pattern };
  const found: Cell[][] = [];
  for (const place of FREE_TEXT) {
    const { table, keys, column } = place;
    const rows = await selectAll<Cell["row"]>(
      sql,
      fragment`SELECT ${raw(`"${[...keys, column].join('", "')}" FROM "${table}" WHERE LOWER("${column}")`)} ${isLike}`,
    );
    found.push(rows.map((row) => ({ ...place, row, text: String(row[column]) })));
  }
  return found.flat();
}

/** Does nothing to a cell that has changed since it was read. */
export async function rewriteCell(tx: Transaction, { table, column, row }: Cell, text: string): Promise<void> {
  const where = allOf(...Object.entries(row).map(([name, value]) => fragment`"${raw(name)}" = ${value}`));
  await execute(tx.sql, fragment`UPDATE "${raw(table)}" SET "${raw(column)}" = ${text} WHERE ${where}`);
  if (table === "AudienceMember") await clearSieves(tx, String(row.generation), [String(row.address)]);
}
