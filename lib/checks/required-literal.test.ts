import fc from "fast-check";
import { RE2JS } from "re2js";
import { expect, test } from "vitest";
import { requiredLiteral } from "./required-literal";

test.each([
  ["(?i)queue depth \\d+", "queue depth "],
  ["\\bcolou?red\\.", "colo"],
  ["(cat|dog) food", " food"],
  ["cat|dog", ""],
  ["\\x41BC", ""],
])("%s needs %j", (pattern, literal) => {
  expect(requiredLiteral(pattern)).toBe(literal);
});

test("no text that a pattern matches is ruled out", () => {
  const tokens = [
    "a",
    "b",
    "ab",
    "B",
    "?",
    "*",
    "+",
    "{0}",
    "{1,2}",
    "|",
    "(",
    ")",
    "(?:",
    "(?i)",
    "(?i:",
    "[ab]",
    "[(|]",
    "\\.",
    "\\(",
    ".",
    "\\b",
    "^",
  ];
  const joined = (parts: string[], maxLength: number) =>
    fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength }).map((chosen) => chosen.join(""));
  let matches = 0;
  fc.assert(
    fc.property(joined(tokens, 6), joined(["a", "b", "B", ".", "("], 6), (pattern, text) => {
      let isMatch: boolean;
      try {
        isMatch = RE2JS.compile(pattern).test(text);
      } catch {
        return true;
      }
      if (isMatch) matches++;
      return !isMatch || text.toLowerCase().includes(requiredLiteral(pattern).toLowerCase());
    }),
    { seed: 5, numRuns: 5000 },
  );
  expect(matches).toBeGreaterThan(200);
});
