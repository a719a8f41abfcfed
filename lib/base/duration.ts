import { z } from "zod";

export const SECOND_MS = 1000;
export const MINUTE_MS = 60 * SECOND_MS;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

const LONGEST_MS = 3660 * DAY_MS;
const AMOUNT = String.raw`(\d{1,12}(?:\.\d{1,3})?)`;
const SHORT_FORM = new RegExp(`^(?:${AMOUNT}w)?(?:${AMOUNT}d)?(?:${AMOUNT}h)?(?:${AMOUNT}m)?(?:${AMOUNT}s)?$`);
// Months and years are left out, since they have no fixed length.
const ISO_FORM = new RegExp(`^p(?:${AMOUNT}w)?(?:${AMOUNT}d)?(?:t(?:${AMOUNT}h)?(?:${AMOUNT}m)?(?:${AMOUNT}s)?)?$`);
const UNITS_MS = [7 * DAY_MS, DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS];

function parseDuration(text: string): number | undefined {
  const compact = text.replaceAll(" ", "").toLowerCase();
  const amounts = (SHORT_FORM.exec(compact) ?? ISO_FORM.exec(compact))?.slice(1);
  if (!amounts?.some(Boolean)) return undefined;
  return Math.round(UNITS_MS.reduce((total, unitMs, index) => total + Number(amounts[index] ?? 0) * unitMs, 0));
}

/** The length of a duration that `durationSchema` has accepted. */
export function durationMs(text: string): number {
  const milliseconds = parseDuration(text);
  if (milliseconds === undefined) throw new RangeError(`Not a duration: ${text}`);
  return milliseconds;
}

/** The one spelling of a length of time, so that equal durations give equal digests. */
export function formatDuration(milliseconds: number): string {
  if (milliseconds > DAY_MS && milliseconds % DAY_MS === 0) return `${milliseconds / DAY_MS}d`;
  if (milliseconds > 0 && milliseconds % HOUR_MS === 0) return `${milliseconds / HOUR_MS}h`;
  if (milliseconds > 0 && milliseconds % MINUTE_MS === 0) return `${milliseconds / MINUTE_MS}m`;
  return `${milliseconds / SECOND_MS}s`;
}

const NOT_A_DURATION = "must be a duration of at most ten years, such as 90s, 15m, 24h, 7d or PT15M";

export const durationSchema = z.string(NOT_A_DURATION).transform((text, context) => {
  const milliseconds = parseDuration(text);
  if (milliseconds !== undefined && milliseconds <= LONGEST_MS) return formatDuration(milliseconds);
  context.addIssue(NOT_A_DURATION);
  return z.NEVER;
});
