import { z } from "zod";
import { assertContractAccess, assertUnlimited, mayUseContract, type Actor } from "@/lib/auth/actor";
import { idSchema, toInstant } from "@/lib/base/fields";
import { Refusal } from "@/lib/base/refusal";
import { findContract } from "@/lib/db/contracts";
import { makePlansDue } from "@/lib/db/due";
import { deletePause, EVERY_CONTRACT, insertPause, listPauses, type PauseRow } from "@/lib/db/pauses";
import { appendReceipt } from "@/lib/db/receipts";
import type { Store } from "@/lib/db/store";
import type { App } from "@/lib/services/app";
import { defineOperation } from "@/lib/services/operations/operation";

export const pauseScopeSchema = z.strictObject({
  contract: idSchema.nullish().describe("Every contract, if left out"),
});
type PauseScope = z.infer<typeof pauseScopeSchema>;

export const pauseViewSchema = z.object({ contract: z.string().nullable(), by: z.string(), at: z.string() });
export type PauseView = z.infer<typeof pauseViewSchema>;

export function viewPause({ scope, byName, at }: PauseRow): PauseView {
  return { contract: scope === EVERY_CONTRACT ? null : scope, by: byName, at: toInstant(at) };
}

export async function readPauses(store: Store, actor: Actor): Promise<PauseView[]> {
  return (await listPauses(store))
    .map(viewPause)
    .filter(({ contract }) => contract === null || mayUseContract(actor, contract));
}

async function titleOfScope(store: Store, actor: Actor, { contract }: PauseScope): Promise<string> {
  if (!contract) {
    assertUnlimited(actor);
    return "Every contract";
  }
  assertContractAccess(actor, contract);
  const found = await findContract(store, contract);
  if (!found) throw new Refusal("NOT_FOUND", `There is no contract ${contract}.`);
  return found.title;
}

/** No attempt begins once this has resolved. Plans are still admitted. */
export function pauseSending(app: App, actor: Actor, { contract }: PauseScope): Promise<{ pauses: PauseView[] }> {
  return app.db.write(async (tx) => {
    await titleOfScope(tx, actor, { contract });
    const at = app.clock.now();
    if (await insertPause(tx, { scope: contract ?? EVERY_CONTRACT, byName: actor.name, at })) {
      await appendReceipt(tx, { at, kind: "sendingPaused", actor, contract: contract ?? undefined, facts: {} });
    }
    return { pauses: await readPauses(tx, actor) };
  });
}

export const resumeSending = defineOperation({
  action: "resumeSending",
  roles: ["founder"],
  input: pauseScopeSchema,
  async describe(store, { actor, input }) {
    const title = await titleOfScope(store, actor, input);
    const scope = input.contract ?? EVERY_CONTRACT;
    const pauses = await listPauses(store);
    const pause = pauses.find((candidate) => candidate.scope === scope);
    const others = pauses.filter((other) => other !== pause && (!input.contract || other.scope === EVERY_CONTRACT));
    const othersNamed = others
      .map((other) => (other.scope === EVERY_CONTRACT ? "all sending" : other.scope))
      .join(", ");
    if (!pause) {
      throw new Refusal(
        "CONFLICT",
        othersNamed ? `There is no such pause. The pause to lift is on ${othersNamed}.` : "Sending is not paused.",
      );
    }
    return {
      title: "Resume sending?",
      object: { kind: "pause", id: input.contract ?? "all", title },
      destination: "The recipients of every email that is waiting",
      consequences: [
        "Waiting emails go out, unless their sources have aged or their deadline has passed.",
        ...(othersNamed ? [`The separate pause on ${othersNamed} stays.`] : []),
      ],
      confirmLabel: "Resume sending",
      basis: pause.at,
    };
  },
  async run(tx, { app, actor, input }) {
    const [at, contract] = [app.clock.now(), input.contract ?? undefined];
    await deletePause(tx, contract ?? EVERY_CONTRACT);
    await makePlansDue(tx, contract, at);
    await appendReceipt(tx, { at, kind: "sendingResumed", actor, contract, facts: {} });
    tx.afterCommit(() => app.signals.emit("planDue"));
    return { pauses: await readPauses(tx, actor) };
  },
});
