import { setImmediate as nextTurn } from "node:timers/promises";
import { replaceDetails } from "@/lib/approval/details/detail";
import { markFinder } from "@/lib/approval/details/person";
import { SYSTEM } from "@/lib/auth/actor";
import { digestOfJson } from "@/lib/base/digest";
import { deleteMembers, listAudiences, saveAudience } from "@/lib/db/audiences";
import { CANARY, findDeliveriesAt, type DeliveryRow } from "@/lib/db/deliveries";
import { listEmptied, unmarkEmptied } from "@/lib/db/emptied-receipts";
import {
  anonymiseDelivery,
  deleteErasure,
  deleteLooseMember,
  deleteOperationsNaming,
  deliveriesTo,
  ERASED_TEXT,
  isCompanyAddress,
  listErasures,
} from "@/lib/db/erasure";
import { cellsHolding, rewriteCell } from "@/lib/db/free-text";
import { readReceiptRows } from "@/lib/db/log";
import { findPlanBySeq, type PlanRow } from "@/lib/db/plans";
import { appendReceipt } from "@/lib/db/receipts";
import type { Transaction } from "@/lib/db/store";
import { leafOf } from "@/lib/ledger/export-format";
import { addressesIn, parseRecord } from "@/lib/ledger/show-record";
import type { App } from "@/lib/context/app";
import { stopNoticesTo } from "@/lib/services/notifications/destinations";
import { reindexReceipt } from "@/lib/services/receipts/search-index";
import { moveDeliveries } from "@/lib/release/move-deliveries";
import { catchUpOnPages } from "@/lib/release/queue-pages";
import { isWaitingDelivery } from "@/lib/verdict/states";
import { eraseFromContracts } from "./erase-from-contracts";
import { eraseFromCorrections } from "./erase-from-corrections";
import { eraseFromIncidents } from "./erase-from-incidents";
import { forgetEvidence } from "./forget-evidence";
import { eraseEmail, eraseRecords, purgeSearchIndexes } from "./erase-records";
import { receiptsNaming, receiptsWithFilesNaming } from "./find-mentions";
import { gatherMarks } from "./gather-marks";
import { removeOutboxCopies, removeOutboxMentions } from "./outbox-copies";

const ROWS_PER_WRITE = 25;

interface Erasing {
  app: App;
  id: string;
  address: string;
  /** A contract names it. Every email mentions the company's own sender, which is no reason to erase them all. */
  isOwnAddress: boolean;
  counts: { lists: number; deliveries: number; emails: number; records: number };
}

async function leaveLists(tx: Transaction, { id, address, counts }: Erasing): Promise<void> {
  await deleteLooseMember(tx, address);
  for (const list of await listAudiences(tx)) {
    if ((await deleteMembers(tx, list.generation, [address])) === 0) continue;
    await saveAudience(tx, { ...list, count: list.count - 1, digest: digestOfJson([list.digest, id]) });
    counts.lists += 1;
  }
}

async function eraseAndCount(tx: Transaction, { app, counts }: Erasing, plan: PlanRow): Promise<void> {
  const records = await eraseEmail(app, tx, plan);
  counts.records += records;
  counts.emails += Math.sign(records);
}

async function eraseDelivery(tx: Transaction, erasing: Erasing, from: DeliveryRow): Promise<void> {
  const { app } = erasing;
  const plan = await findPlanBySeq(tx, from.planSeq);
  if (!plan) return;
  if (plan.kind === "direct" && from.position !== CANARY) await eraseAndCount(tx, erasing, plan);
  else if (isWaitingDelivery(from.state)) {
    const state = from.uncertainSince === null ? "suppressed" : "outcomeUnknown";
    await moveDeliveries(tx, { app, actor: SYSTEM }, plan, [{ from, to: { ...from, state } }]);
  }
  await removeOutboxCopies(app, plan, from.position, 1);
  await anonymiseDelivery(tx, from);
  erasing.counts.deliveries += 1;
}

/** An attempt that has begun will write its reply, so the erasure waits for it. */
async function eraseSomeDeliveries(tx: Transaction, erasing: Erasing): Promise<"more" | "waiting" | "done"> {
  const deliveries = await deliveriesTo(tx, erasing.address, ROWS_PER_WRITE);
  if (deliveries.some(({ state }) => state === "attempting")) return "waiting";
  for (const { planSeq, position } of deliveries) {
    // Erasing one delivery can end its plan, and so change another.
    for (const delivery of await findDeliveriesAt(tx, planSeq, [position])) await eraseDelivery(tx, erasing, delivery);
  }
  return deliveries.length > 0 ? "more" : "done";
}

async function eraseFromReceipt(tx: Transaction, erasing: Erasing, index: number, isInFile: boolean): Promise<void> {
  const { app, address, isOwnAddress, counts } = erasing;
  const receipt = await readReceiptRows(tx, index);
  if (!receipt || leafOf(receipt.line).kind === "contractProposed") return;
  const theirs = receipt.records.filter((record) =>
    isOwnAddress ? record.address === address : isInFile || addressesIn(parseRecord(record)).includes(address),
  );
  const plan = theirs.length > 0 && (await findPlanBySeq(tx, index));
  if (plan) await eraseAndCount(tx, erasing, plan);
  else counts.records += await eraseRecords(app, tx, index, theirs);
}

async function inSmallWrites<Row>(
  app: App,
  rows: Row[],
  work: (tx: Transaction, row: Row) => Promise<void>,
): Promise<void> {
  for (let start = 0; start < rows.length; start += ROWS_PER_WRITE) {
    await app.db.write(async (tx) => {
      for (const row of rows.slice(start, start + ROWS_PER_WRITE)) await work(tx, row);
    });
    await nextTurn();
  }
}

/** What is about somebody else and only mentions them stays, without the address. */
async function eraseMentions({ app, address }: Erasing): Promise<void> {
  const find = markFinder([{ kind: "address", text: address }], false);
  await inSmallWrites(app, await cellsHolding(app.db.read, address), async (tx, cell) => {
    const text = replaceDetails(cell.text, find(cell.text), () => ERASED_TEXT);
    await rewriteCell(tx, cell, text);
    const plan = cell.column === "subject" && (await findPlanBySeq(tx, Number(cell.row.seq)));
    if (plan) await eraseEmail(app, tx, plan);
  });
  await removeOutboxMentions(app, address);
}

async function erase(erasing: Erasing): Promise<void> {
  const { app, id, address, isOwnAddress, counts } = erasing;
  // Their emails and fields tell what to look for, so this comes first.
  const inWords = await receiptsNaming(app, address);
  const person = await gatherMarks(app, address, inWords);
  const inFiles = isOwnAddress ? [] : await receiptsWithFilesNaming(app, address);
  if (!isOwnAddress) await eraseFromContracts(app, person);
  await eraseFromCorrections(app, person);
  const emails = isOwnAddress ? person.emails : [...person.emails, ...inWords, ...inFiles];
  await eraseFromIncidents(app, { address, marks: person.marks, emails });
  await catchUpOnPages(app, {});
  await app.db.write(async (tx) => {
    await leaveLists(tx, erasing);
    await stopNoticesTo(tx, app, SYSTEM, address);
  });
  for (let progress = "more"; progress !== "done"; await nextTurn()) {
    progress = await app.db.write((tx) => eraseSomeDeliveries(tx, erasing));
    if (progress === "waiting") return;
  }
  await inSmallWrites(app, inFiles, (tx, index) => eraseFromReceipt(tx, erasing, index, true));
  // Ending their deliveries has added receipts.
  await inSmallWrites(app, await receiptsNaming(app, address), (tx, index) =>
    eraseFromReceipt(tx, erasing, index, false),
  );
  if (!isOwnAddress) await eraseMentions(erasing);
  await purgeSearchIndexes(app);
  // Until now, reading an incident could bring their emails back into memory.
  forgetEvidence();
  await app.db.write(async (tx) => {
    await deleteOperationsNaming(tx, address);
    if (await deleteErasure(tx, address))
      await appendReceipt(tx, { at: app.clock.now(), kind: "personErased", actor: SYSTEM, subject: id, facts: counts });
  });
  await app.db.wipeDeleted();
}

async function forgetEmptiedReceipts(app: App): Promise<void> {
  const receipts = await listEmptied(app.db.read);
  if (receipts.length === 0) return;
  await inSmallWrites(app, receipts, (tx, index) => reindexReceipt(app, tx, index));
  await purgeSearchIndexes(app);
  await app.db.write((tx) => unmarkEmptied(tx, receipts));
  await app.db.wipeDeleted();
}

export async function hasErasuresToDo({ db: { read } }: App): Promise<boolean> {
  return (await listErasures(read)).length > 0 || (await listEmptied(read)).length > 0;
}

/** Carries out confirmed erasures in small writes. Each can be run again, so a restart finishes it. */
export async function carryOutErasures(app: App): Promise<void> {
  await forgetEmptiedReceipts(app);
  for (const { id, address } of await listErasures(app.db.read)) {
    const isOwnAddress = await isCompanyAddress(app.db.read, address);
    await erase({ app, id, address, isOwnAddress, counts: { lists: 0, deliveries: 0, emails: 0, records: 0 } });
  }
}
