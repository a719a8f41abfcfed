import { DateTime } from "luxon";
import { DAY_MS, durationMs } from "@/lib/base/duration";
import type { Contract } from "@/lib/contract/schema";
import type { Facts, Schedule } from "./facts";
import type { Plan } from "./plan";

export function delayMsOf(contract: Contract): number {
  return contract.release.delay ? durationMs(contract.release.delay) : 0;
}

export function scheduleOf(plan: Plan, contract: Contract, facts: Pick<Facts, "now" | "schedule">): Schedule {
  if (facts.schedule) return facts.schedule;
  const startAt = Math.max(facts.now, plan.notBefore ? Date.parse(plan.notBefore) : 0);
  const delayMs = delayMsOf(contract);
  const sendAt = startAt + delayMs;
  // Counted from the start, a delay of a day or more would outlast every plan.
  const defaultEnd = (delayMs >= DAY_MS ? sendAt : startAt) + DAY_MS;
  return { startAt, sendAt, notAfter: plan.notAfter ? Date.parse(plan.notAfter) : defaultEnd };
}

function minuteOfDay(time: string): number {
  return Number(time.slice(0, 2)) * 60 + Number(time.slice(3));
}

/** The first instant from `at` on at which the contract's window is open. A window's end is not part of it. */
export function windowOpensAt({ cadence: { window, timeZone } }: Contract, at: number): number {
  if (!window) return at;
  const [opens, closes] = [minuteOfDay(window.slice(0, 5)), minuteOfDay(window.slice(6))];
  const isOpen = ({ hour, minute }: DateTime): boolean => {
    const now = hour * 60 + minute;
    return opens < closes ? now >= opens && now < closes : now >= opens || now < closes;
  };
  const local = DateTime.fromMillis(at, { zone: timeZone });
  if (isOpen(local)) return at;
  // The third day serves where a change to summer time skips the whole window.
  const openings = [0, 1, 2].map((days) =>
    local.plus({ days }).set({ hour: Math.floor(opens / 60), minute: opens % 60, second: 0, millisecond: 0 }),
  );
  return openings.find((opening) => opening.toMillis() > at && isOpen(opening))?.toMillis() ?? at + DAY_MS;
}

/** The instants whose mail counts against a limit together with mail at some instant. `end` is excluded. */
export interface Period {
  start: number;
  end: number;
  /** Null for a calendar day or week. */
  rollingMs: number | null;
}

// Zone arithmetic is slow, and nearly every call asks about the same day as the one before.
const latestPeriods = new Map<string, Period>();

/** A rolling period reaches both ways, so that mail scheduled for later counts too. */
export function periodAround(at: number, per: string, timeZone: string): Period {
  if (per !== "day" && per !== "week") {
    const rollingMs = durationMs(per);
    return { start: at - rollingMs + 1, end: at + rollingMs, rollingMs };
  }
  const latest = latestPeriods.get(`${per} ${timeZone}`);
  if (latest && at >= latest.start && at < latest.end) return latest;
  const local = DateTime.fromMillis(at, { zone: timeZone });
  const period = { start: local.startOf(per).toMillis(), end: local.endOf(per).toMillis() + 1, rollingMs: null };
  latestPeriods.set(`${per} ${timeZone}`, period);
  return period;
}
