import type { Actor } from "@/lib/auth/actor";
import { markDeclined } from "@/lib/db/contract-versions";
import { appendReceipt } from "@/lib/db/receipts";
import type { App } from "@/lib/services/app";
import { toVersionView, waitingVersion } from "./stored-version";
import type { VersionView } from "./views";

/** It needs no confirmation: nothing is sent or stopped, and the same content can be proposed again. */
export function declineVersion(
  app: App,
  actor: Actor,
  input: { id: string; version: number; reason: string },
): Promise<VersionView> {
  const { id, version, reason } = input;
  return app.db.write(async (tx) => {
    const { digest } = await waitingVersion(tx, actor, id, version);
    const at = app.clock.now();
    const row = await markDeclined(tx, { contractId: id, version, at, by: actor.name }, reason);
    await appendReceipt(tx, {
      at,
      kind: "contractDeclined",
      actor,
      contract: id,
      facts: { version, digest },
      records: [{ content: reason }],
    });
    return toVersionView(row, actor);
  });
}
