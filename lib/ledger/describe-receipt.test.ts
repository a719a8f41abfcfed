import { expect, test } from "vitest";
import { describeReceipt } from "./describe-receipt";

test.each([
  [
    "planBlocked",
    { codes: ["FORBIDDEN_CONTENT", "FORBIDDEN_CONTENT", "STALE_SOURCE"] },
    "Email blocked: it has forbidden content and a source is too old.",
  ],
  [
    "deliveriesSettled",
    { transport: "smtp", providerAccepted: [1, 2], failed: [3] },
    "2 recipients were accepted by the provider and 1 recipient was not accepted.",
  ],
  [
    "deliveriesSettled",
    { transport: "outbox", providerAccepted: [0] },
    "The canary was written to the outbox. Nothing left this machine.",
  ],
  [
    "eventReceived",
    { source: "dsn", event: "hard_bounce", matched: false },
    "A bounce message reported a hard bounce, which matched no attempt.",
  ],
  ["operationConfirmed", { action: "resumePlan" }, "Confirmed: resume email."],
  ["somethingNew", {}, "Something new."],
])("%s %j", (kind, facts, sentence) => {
  expect(describeReceipt({ kind, facts })).toBe(sentence);
});
