import { randomUUID } from "node:crypto";
import { sealReceipt, type ReceiptInput, type RecordContent } from "@/lib/ledger/leaf";
import { logSize, recordColumns, type RecordRow } from "./log";
import { fragment, insertRows, selectAll } from "./sql";
import type { Store, Transaction } from "./store";

export interface NewRecord extends RecordContent {
  /** Whose data it holds, where that is one person. */
  address?: string;
}

export interface NewReceipt extends Omit<ReceiptInput, "index" | "records"> {
  records?: NewRecord[];
}

/** Only this file appends, so a write need ask for the log's size only once. */
const nextIndexes = new WeakMap<Transaction, number>();

export async function nextReceiptIndex(tx: Transaction): Promise<number> {
  const index = nextIndexes.get(tx) ?? (await logSize(tx));
  nextIndexes.set(tx, index);
  return index;
}

/** Appends to the log, in the transaction of the change that it records. Returns the receipt's index. */
export async function appendReceipt(tx: Transaction, receipt: NewReceipt): Promise<number> {
  const { sql } = tx;
  const index = await nextReceiptIndex(tx);
  const records = (receipt.records ?? []).map(({ content, bytes, address }, position) => ({
    receiptIndex: index,
    position,
    salt: randomUUID().replaceAll("-", ""),
    content,
    bytes: bytes ?? null,
    address: address ?? null,
  }));
  const { at, kind, contract = null, plan = null, subject = null } = receipt;
  await insertRows(sql, "Receipt", [
    {
      index,
      at,
      kind,
      contractId: contract,
      planId: plan,
      subjectId: subject,
      ...sealReceipt({ ...receipt, index, records }),
    },
  ]);
  nextIndexes.set(tx, index + 1);
  await insertRows(sql, "Record", records);
  return index;
}

/** Undefined once it has been erased. */
export async function readRecord({ sql }: Store, receiptIndex: number, position: number): Promise<string | undefined> {
  const row = await sql.get<{ content: string }>(
    `SELECT "content" FROM "Record" WHERE "receiptIndex" = ? AND "position" = ?`,
    [receiptIndex, position],
  );
  return row?.content;
}

/** What is left of a receipt's records, each at its place, beside the receipt's own line. */
export async function readRecords(
  { sql }: Store,
  receiptIndex: number,
  { withBytes = true } = {},
): Promise<((RecordRow & { line: string }) | undefined)[]> {
  const rows = await selectAll<RecordRow & { line: string }>(
    sql,
    fragment`SELECT ${recordColumns(withBytes)}, r."line" FROM "Record" JOIN "Receipt" r ON r."index" = "receiptIndex" WHERE "receiptIndex" = ${receiptIndex}`,
  );
  const placed: typeof rows = [];
  for (const row of rows) placed[row.position] = row;
  return placed;
}
