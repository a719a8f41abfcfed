import { CompletionContext } from "@codemirror/autocomplete";
import { EditorState } from "@codemirror/state";
import { describe, expect, it } from "vitest";
import { contractJsonSchema } from "@/lib/contract/json-schema";
import { completeFrom } from "./completion";
import { readValues, withValue } from "./document";

describe("the form's edits", () => {
  it("keep comments and other keys", () => {
    const text = "# Ours\nvalue:\n  outcome: News # short\n";
    expect(withValue(text, ["value", "minWords"], 40)).toBe(`${text}  minWords: 40\n`);
  });

  it("remove a group with its last key", () => {
    expect(withValue("id: a\nrelease:\n  budget:\n    per: day\n", ["release", "budget", "per"], undefined)).toBe(
      "id: a\n",
    );
  });

  it("fill a group that was left empty", () => {
    expect(readValues(withValue("forbid:\n", ["forbid", "terms"], ["no"]))).toEqual({ forbid: { terms: ["no"] } });
  });

  it("are not offered for text that does not parse", () => expect(readValues("a: [")).toBeNull());
});

describe("completion", () => {
  const complete = completeFrom(contractJsonSchema());
  it.each([
    ["aud", "audience"],
    ["value:\n  outcome: News\n  min", "minWords"],
    ["forbid:\n  categories:\n    sec", "secrets"],
    ["value:\n  judge: ", "require"],
    ["cadence:\n  per: ", "week"],
    ["lineage:\n  require:\n    - r", "runtime"],
    ["examples:\n  - name: One\n    exp", "expect"],
    ["instructions:\n  - quote: Hi\n    clauses: [forbid.terms, v", "value.minWords"],
  ])("after %j offers %s", async (doc, label) => {
    const result = await complete(new CompletionContext(EditorState.create({ doc }), doc.length, false));
    expect(result?.options.map((option) => option.label)).toContain(label);
  });
});
