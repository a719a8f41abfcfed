import { passwordHashOf, passwordMatches } from "@/lib/auth/accounts";
import type { Refusal } from "@/lib/base/refusal";
import type { Transaction } from "@/lib/db/store";
import type { App } from "@/lib/services/app";
import { countAttempt, forgetAttempts } from "./limit-attempts";

interface Attempt {
  email: string;
  personId: string | undefined;
  password: string;
  client: string;
}

/**
 * Throws `wrong` unless the password is the person's. Hashing is too slow for a write, so this returns what the write
 * must call: it fails if the password has been changed, or the person removed, in the meantime.
 */
export async function checkPassword(
  app: App,
  { email, personId, password, client }: Attempt,
  wrong: Refusal,
): Promise<(tx: Transaction) => Promise<void>> {
  await countAttempt(app, email, client);
  const hash = personId && (await passwordHashOf(app, app.db.read, personId));
  if (!(await passwordMatches(app, app.db.read, password, hash)) || !personId) throw wrong;
  return async (tx) => {
    if ((await passwordHashOf(app, tx, personId)) !== hash) throw wrong;
    await forgetAttempts(tx, email);
  };
}
