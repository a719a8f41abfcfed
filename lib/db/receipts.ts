import { randomUUID } from "node:crypto";
import { sealReceipt, type ReceiptInput } from "@/lib/ledger/leaf";
import { insertRows } from "./sql";
import type { Store, Transaction } from "./store";

export interface NewRecord {
  content: string;
  /** Whose data it holds, where that is one person. */
  address?: string;
}

export interface NewReceipt extends Omit<ReceiptInput, "index" | "records"> {
  records?: NewRecord[];
}

/** Appends to the log, in the transaction of the change that it records. Returns the receipt's index. */
export async function appendReceipt({ sql }: Transaction, receipt: NewReceipt): Promise<number> {
  const last = await sql.get<{ index: number | null }>(`SELECT MAX("index") AS "index" FROM "Receipt"`);
  const index = (last?.index ?? -1) + 1;
  const records = (receipt.records ?? []).map(({ content, address }, position) => ({
    receiptIndex: index,
    position,
    salt: randomUUID().replaceAll("-", ""),
    content,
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
