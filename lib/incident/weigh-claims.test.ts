import { expect, test } from "vitest";
import { findOverreach } from "./qualifiers";
import { weighClaims } from "./weigh-claims";

const lines = ["The agent said “fixed”", "", "  and 24 rows were", "queued at noon. Unauthorized use is banned."];
const weigh = (claim: object) =>
  weighClaims([{ conclusion: "It happened.", exhibit: "log", ...claim }], [{ name: "log", lines }])[0];

test.each([
  [{ quote: 'said "fixed"' }, { from: 1, to: 1 }],
  [{ quote: "24 rows were queued" }, { from: 3, to: 4 }],
  [
    { quote: "The agent … at noon", lines: "1-4" },
    { from: 1, to: 4 },
  ],
])("a quote is found across lines and typography: %j", (claim, found) => {
  expect(weigh(claim)).toMatchObject({ sourcing: "checked", standing: "supported", lines: found });
});

test.each([
  { quote: "25 rows" },
  { quote: "4 rows were" },
  { quote: "authorized use" },
  { quote: "queued at noon", lines: "1-3" },
  { quote: "The agent", lines: "9" },
  { quote: "at noon … The agent" },
  { quote: "…" },
  { quote: "The agent", exhibit: "another" },
])("a quote that is not where it is cited supports nothing: %j", (claim) => {
  expect(weigh(claim)).toMatchObject({ sourcing: "misquoted", standing: "notEstablished" });
});

test.each([
  ["The outage may have delayed some receipts.", "The outage delayed receipts.", ["may", "some"]],
  ["Refunds take up to 30 days.", "Refunds take 30 days.", ["up to"]],
  ["The fix was not deployed.", "The fix was deployed.", ["not"]],
  ["Inactive accounts are deleted.", "Accounts are deleted.", ["Inactive"]],
])("a dropped qualifier is named: %s", (quote, conclusion, dropped) => {
  expect(findOverreach(quote, conclusion).dropped).toEqual(dropped);
});

test.each([
  ["The outage may have delayed receipts.", "Receipts were possibly late."],
  ["No delivery receipt exists.", "Delivery is unproved."],
  ["The provider took 24 of 24 messages.", "The provider took all the messages."],
  ["The queue drained at noon. Lunch may be late.", "The queue drained."],
  ["Unauthorized automation is banned.", "Unauthorized automation is forbidden."],
])("a conclusion that follows is left alone: %s", (quote, conclusion) => {
  expect(findOverreach(quote, conclusion)).toEqual({ dropped: [], added: [] });
});
