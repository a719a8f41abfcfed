import { counted, formatCount } from "@/lib/base/text";
import type { PlanSummary } from "@/lib/services/plans/plan-summary";
import { labelOfRemark } from "@/components/verdict/clause-outcomes";

/** What came of an email, in a few words for a list. */
export function outcomeOf({ state, blockedBy, counts, warningCount, transport }: PlanSummary): string {
  if (state === "blocked") return [...new Set(blockedBy.map(labelOfRemark))].join(", ");
  const { targeted, providerAccepted, failed, outcomeUnknown } = counts;
  return [
    state === "held" && "Waits for a founder",
    providerAccepted > 0 || state === "finished"
      ? `${transport === "outbox" ? "In the outbox:" : "Provider accepted"} ${formatCount(providerAccepted)} of ${formatCount(targeted)}`
      : counted(targeted, "recipient"),
    failed > 0 && `${formatCount(failed)} failed`,
    outcomeUnknown > 0 && `${formatCount(outcomeUnknown)} unknown`,
    warningCount > 0 && counted(warningCount, "warning"),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** Where an email stands, and who acts next. */
export function standingOf({ state, submitter, counts, transport }: PlanSummary, reasons: number): string {
  const share = `${formatCount(counts.providerAccepted)} of ${counted(counts.targeted, "recipient")}`;
  const reached =
    transport === "outbox"
      ? `It was written to the outbox for ${share}, and nothing left this machine.`
      : `The provider accepted it for ${share}.`;
  switch (state) {
    case "blocked":
      return `Blocked for ${counted(reasons, "reason")}, so nobody got it. ${submitter.name} acts next, by submitting a corrected email.`;
    case "staged":
      return "It keeps to its contract, and goes out by itself unless somebody stops it.";
    case "releasing":
      return `It is going out now. ${reached}`;
    case "held":
      return "It is stopped until a founder acts.";
    case "finished":
      return reached;
    case "invalidated":
      return `Something that it depended on changed, such as its contract, so it stopped for good. ${submitter.name} acts next, by submitting it again.`;
    case "cancelled":
      return `It was stopped for good. ${reached}`;
  }
}
