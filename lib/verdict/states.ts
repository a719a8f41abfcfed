import { z } from "zod";

export const PLAN_STATES = ["blocked", "staged", "releasing", "held", "finished", "invalidated", "cancelled"] as const;
export type PlanState = (typeof PLAN_STATES)[number];
export const OPEN_PLAN_STATES = ["staged", "releasing", "held"] as const satisfies PlanState[];

export const OPEN_DELIVERY_STATES = ["queued", "attempting", "retrying"] as const;
export const DELIVERY_STATES = [
  ...OPEN_DELIVERY_STATES,
  "providerAccepted",
  "failed",
  "suppressed",
  "skipped",
  "cancelled",
  "outcomeUnknown",
] as const;
export type DeliveryState = (typeof DELIVERY_STATES)[number];

/** How a plan's recipients stand. The canary is not among them, and `delivered` is a part of `providerAccepted`. */
export const countsSchema = z.object({
  targeted: z.number(),
  open: z.number(),
  providerAccepted: z.number(),
  delivered: z.number(),
  failed: z.number(),
  suppressed: z.number(),
  skipped: z.number(),
  cancelled: z.number(),
  outcomeUnknown: z.number(),
});
export type Counts = z.infer<typeof countsSchema>;

export function isOpenPlan(state: string): boolean {
  return OPEN_PLAN_STATES.some((open) => open === state);
}
