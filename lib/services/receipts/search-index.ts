import { setImmediate as nextTurn } from "node:timers/promises";
import { z } from "zod";
import { countRecords, logSize, readReceiptRows, readWithRecords } from "@/lib/db/log";
import { addReceiptWords, replaceReceiptText } from "@/lib/db/receipt-search";
import { readSetting, writeSetting } from "@/lib/db/settings";
import type { Store, Transaction } from "@/lib/db/store";
import { wordsToIndex } from "@/lib/db/text-index";
import type { App } from "@/lib/context/app";
import { earlierSecretsOf } from "./earlier-secrets";
import { searchTextOf } from "./search-text";

const INDEXED_KEY = "receiptsIndexed";
/** The first release's emails are in receipts before this one. A migration sets it. */
const EARLIER_KEY = "receiptsOfFirstRelease";
const RECEIPTS_PER_STEP = 200;
const MOST_TO_WAIT_FOR = 500;
/** A step gives way this often, so that it leaves the server responsive. */
const SLICE_MS = 10;

async function indexedCount(store: Store): Promise<number> {
  return (await readSetting(store, INDEXED_KEY, z.number())) ?? 0;
}

export async function endOfFirstRelease(store: Store): Promise<number> {
  return (await readSetting(store, EARLIER_KEY, z.number())) ?? 0;
}

export async function countUnindexed({ db }: App): Promise<number> {
  const indexed = await indexedCount(db.read);
  return (await logSize(db.read)) - indexed;
}

/** Indexes the next few receipts, and says whether it did. Their words are found before the write lock is taken. */
export async function indexSomeReceipts(app: App): Promise<boolean> {
  const { read } = app.db;
  const start = await indexedCount(read);
  const receipts = await readWithRecords(read, { start, end: start + RECEIPTS_PER_STEP }, { withBytes: false });
  if (receipts.length === 0) return false;
  const earlierEnd = await endOfFirstRelease(read);
  const words = new Map<number, string>();
  let [end, records, sliceEnd] = [start, 0, performance.now() + SLICE_MS];
  for (const receipt of receipts) {
    const secrets = receipt.index < earlierEnd ? await earlierSecretsOf(receipt) : undefined;
    words.set(receipt.index, wordsToIndex(searchTextOf(app, receipt, secrets)));
    [end, records] = [receipt.index + 1, records + receipt.records.length];
    if (performance.now() > sliceEnd) sliceEnd = await nextTurn().then(() => performance.now() + SLICE_MS);
  }
  return app.db.write(async (tx) => {
    // Another process may have done them, and a record that has been erased meanwhile must not be indexed.
    if ((await indexedCount(tx)) !== start || (await countRecords(tx, { start, end })) !== records) return false;
    await addReceiptWords(tx, words);
    await writeSetting(tx, INDEXED_KEY, end);
    return true;
  });
}

/** Makes the index forget the records that a receipt has just lost. */
export async function reindexReceipt(app: App, tx: Transaction, index: number): Promise<void> {
  const receipt = index < (await indexedCount(tx)) && (await readReceiptRows(tx, index));
  if (receipt) await replaceReceiptText(tx, index, searchTextOf(app, receipt));
}

export async function indexReceiptsBefore(app: App, end: number): Promise<void> {
  for (; (await indexedCount(app.db.read)) < end; await nextTurn()) await indexSomeReceipts(app);
}

/** How many of the newest receipts a search would miss. A short backlog counts as none, since a search clears it. */
export async function countUnsearched(app: App): Promise<number> {
  const backlog = await countUnindexed(app);
  return backlog > MOST_TO_WAIT_FOR ? backlog : 0;
}

/** Readies the index for a search, and returns how many receipts that search will miss. */
export async function catchUpIndex(app: App): Promise<number> {
  const unsearched = await countUnsearched(app);
  if (unsearched === 0) await indexReceiptsBefore(app, await logSize(app.db.read));
  return unsearched;
}
