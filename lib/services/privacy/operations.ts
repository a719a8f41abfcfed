import { z } from "zod";
import { assertUnlimited } from "@/lib/auth/actor";
import { addressSchema } from "@/lib/base/fields";
import { newId } from "@/lib/base/ids";
import { Refusal } from "@/lib/base/refusal";
import { counted } from "@/lib/base/text";
import { forgetSuppressedAddress, insertErasure, isInAContract, isOnTheTeam } from "@/lib/db/erasure";
import { appendReceipt } from "@/lib/db/receipts";
import { defineOperation, type OperationKind } from "@/lib/services/operations/operation";
import { suppress } from "@/lib/services/suppressions/suppress";
import { readRetentionDays, retentionDaysSchema, writeRetentionDays } from "./retention";

const erasePerson = defineOperation({
  action: "erasePerson",
  roles: ["founder"],
  input: z.strictObject({ address: addressSchema }),
  async describe(store, { actor, input: { address } }) {
    assertUnlimited(actor);
    if (await isOnTheTeam(store, address))
      throw new Refusal("CONFLICT", "This person can sign in to Ninelink. Remove them under Settings, People first.");
    const isOwnAddress = await isInAContract(store, address);
    return {
      title: "Erase this person?",
      object: { kind: "person", id: address, title: address },
      destination: "Every list, delivery, event and record in this installation",
      consequences: [
        "Their address, list fields, provider replies and delivery events are erased. This cannot be undone.",
        isOwnAddress
          ? "One-to-one emails to them are erased. A contract names this address, so it stays there, and in emails that only mention it."
          : "Emails sent to them alone, or that mention their address, lose their content. Any that is still open is cancelled.",
        "They get no more mail: a suppression is kept, under a hash of the address.",
        "Each incident that names them is replaced by its redacted form. Contracts and backups are not changed.",
      ],
      confirmLabel: "Erase for good",
      basis: { isOwnAddress },
    };
  },
  async run(tx, { app, actor, input: { address } }) {
    const id = newId("erasure");
    await suppress(tx, { app, actor }, { addresses: [address], reason: "manual" });
    await forgetSuppressedAddress(tx, address);
    await insertErasure(tx, { id, address });
    await appendReceipt(tx, { at: app.clock.now(), kind: "erasureStarted", actor, subject: id, facts: {} });
    return { id };
  },
});

const setRetention = defineOperation({
  action: "setRetention",
  roles: ["founder"],
  input: z.strictObject({ days: retentionDaysSchema.nullable() }),
  async describe(store, { actor, input: { days } }) {
    assertUnlimited(actor);
    const period = days === null ? "Keep everything" : `Keep for ${counted(days, "day")}`;
    const shortened = [
      `Email bodies, merge fields, provider replies and delivery events older than ${counted(days ?? 0, "day")} are erased, now and from now on. This cannot be undone.`,
      "Receipts, counts, subjects and who was mailed stay, and the log still verifies.",
      "An erased email can no longer be previewed, backtested, or have its verdict recomputed.",
    ];
    return {
      title: `${period}?`,
      object: { kind: "setting", id: "retention", title: period },
      destination: "Every contract's emails",
      consequences: days === null ? ["Nothing more is erased. What has been erased does not come back."] : shortened,
      confirmLabel: period,
      basis: { current: await readRetentionDays(store) },
    };
  },
  async run(tx, { app, actor, input: { days } }) {
    await writeRetentionDays(tx, days);
    await appendReceipt(tx, { at: app.clock.now(), kind: "retentionChanged", actor, facts: { days } });
    return { days };
  },
});

export const privacyOperations: OperationKind[] = [erasePerson, setRetention];
