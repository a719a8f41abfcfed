import { expect, test } from "vitest";
import { formatInstant, formatRecent, formatSpan } from "./format";

test.each([
  [999, "0s"],
  [59_999, "59s"],
  [65_000, "1m 05s"],
  [3_599_999, "59m 59s"],
  [3_600_000, "1h 0m"],
  [183_600_000, "2d 3h"],
])("a span of %i ms is %s", (milliseconds, words) => expect(formatSpan(milliseconds)).toBe(words));

test("only the last day is told as an age", () => {
  const instant = new Date("2026-06-01T10:00:00Z");
  const after = (minutes: number) => formatRecent(instant, instant.getTime() + minutes * 60_000);
  expect([after(0.5), after(59), after(23 * 60)]).toEqual(["just now", "59m ago", "23h ago"]);
  expect([after(24 * 60), after(-5)]).toEqual([formatInstant(instant), formatInstant(instant)]);
});
