import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from "@/lib/base/duration";

/** A length of time in its two largest units: "2d 3h", "4m 05s". */
export function formatSpan(milliseconds: number): string {
  const part = (unitMs: number, withinMs = Infinity): number => Math.floor((milliseconds % withinMs) / unitMs);
  if (milliseconds >= DAY_MS) return `${part(DAY_MS)}d ${part(HOUR_MS, DAY_MS)}h`;
  if (milliseconds >= HOUR_MS) return `${part(HOUR_MS)}h ${part(MINUTE_MS, HOUR_MS)}m`;
  const seconds = String(part(SECOND_MS, MINUTE_MS));
  return milliseconds >= MINUTE_MS ? `${part(MINUTE_MS)}m ${seconds.padStart(2, "0")}s` : `${seconds}s`;
}

export function formatInstant(instant: Date, withSeconds = false): string {
  return instant.toLocaleString(undefined, {
    year: instant.getFullYear() === new Date().getFullYear() ? undefined : "numeric",
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
    second: withSeconds ? "2-digit" : undefined,
  });
}

/** "5m ago" within a day, and the date and time beyond it. */
export function formatRecent(instant: Date, now: number): string {
  const ageMs = now - instant.getTime();
  if (ageMs < -MINUTE_MS || ageMs >= DAY_MS) return formatInstant(instant);
  if (ageMs < MINUTE_MS) return "just now";
  return ageMs < HOUR_MS ? `${Math.floor(ageMs / MINUTE_MS)}m ago` : `${Math.floor(ageMs / HOUR_MS)}h ago`;
}
