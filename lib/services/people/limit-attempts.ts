import { hash } from "node:crypto";
import { MINUTE_MS, SECOND_MS } from "@/lib/base/duration";
import { Refusal } from "@/lib/base/refusal";
import { counted } from "@/lib/base/text";
import { clearSignInTally, findSignInTally, tallySignIn } from "@/lib/db/sign-in-tallies";
import type { Store, Transaction } from "@/lib/db/store";
import type { App } from "@/lib/services/app";

const WINDOW_MS = 15 * MINUTE_MS;
const MOST_FOR_AN_ADDRESS = 10;
const MOST_FROM_A_CLIENT = 100;

const keyOf = (addressOrClient: string): string => hash("sha256", addressOrClient, "hex");

/** Counts an attempt before the password is looked at, so that attempts made at once cannot pass the limit. */
export async function countAttempt(app: App, email: string, client: string): Promise<void> {
  const now = app.clock.now();
  const limits = [
    { key: keyOf(email), most: MOST_FOR_AN_ADDRESS },
    { key: keyOf(client), most: MOST_FROM_A_CLIENT },
  ];

  async function assertWithinLimits(store: Store): Promise<void> {
    for (const { key, most } of limits) {
      const tally = await findSignInTally(store, key, now);
      if (!tally || tally.attempts < most) continue;
      const waitMs = tally.resetsAt - now;
      const wait = counted(Math.ceil(waitMs / MINUTE_MS), "minute");
      throw new Refusal("RATE_LIMITED", `Too many attempts. Try again in ${wait}, or use a new sign-in link.`, {
        retryAfterSeconds: Math.ceil(waitMs / SECOND_MS),
      });
    }
  }

  // A flood is turned away without taking the write lock.
  await assertWithinLimits(app.db.read);
  await app.db.write(async (tx) => {
    await assertWithinLimits(tx);
    for (const { key } of limits) await tallySignIn(tx, key, now, now + WINDOW_MS);
  });
}

export function forgetAttempts(tx: Transaction, email: string): Promise<void> {
  return clearSignInTally(tx, keyOf(email));
}
