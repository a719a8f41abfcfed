import type { DeliveryState } from "@/lib/verdict/states";
import type { Delivery } from "./generated/sqlite/client";
import type { Store, Transaction } from "./store";

export type DeliveryRow = Omit<Delivery, "state"> & { state: DeliveryState };

/** A recipient's delivery, or else the canary's where that has the address. */
export function findDelivery({ sql }: Store, planSeq: number, address: string): Promise<DeliveryRow | undefined> {
  return sql.get(
    `SELECT * FROM "Delivery" WHERE "address" = ? AND "planSeq" + 0 = ? ORDER BY "position" DESC LIMIT 1`,
    [address, planSeq],
  );
}

/** Cancels what is waiting, the canary included. Returns how many recipients that was. */
export async function cancelWaitingDeliveries({ sql }: Transaction, planSeq: number): Promise<number> {
  const cancel = `UPDATE "Delivery" SET "state" = 'cancelled' WHERE "planSeq" = ? AND "state" IN ('queued', 'retrying')`;
  await sql.run(`${cancel} AND "position" = 0`, [planSeq]);
  return sql.run(cancel, [planSeq]);
}
