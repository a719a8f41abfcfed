import { expect, it } from "vitest";
import { contractSchema } from "@/lib/contract/schema";
import { judgeSample, overlay, SAMPLE_CONTRACT } from "@/lib/gate/testing/samples";
import { clauseOutcomes } from "./clause-outcomes";

const clauses = { value: { minWords: 500 }, cadence: { maxEditions: 1, per: "day" } };
const contract = contractSchema.parse(overlay(SAMPLE_CONTRACT, clauses));

it("files every finding under one row, with or without a contract", async () => {
  const plan = { contract: { digest: `sha256:${"0".repeat(64)}` }, artifact: { subject: "Hello undefined" } };
  const verdict = await judgeSample({ clauses, plan });
  for (const shown of [contract, null]) {
    const broken = clauseOutcomes(shown, verdict).filter(({ findings }) => findings.length > 0);
    expect(broken.map(({ label }) => label).sort()).toEqual(["Broken values", "Contract version", "Length"]);
    expect(broken.flatMap(({ findings }) => findings)).toHaveLength(verdict.findings.length);
  }
});

it("never shows a clause as kept when nothing checked it", async () => {
  const unchecked = clauseOutcomes(contract, await judgeSample({ clauses })).filter(({ notChecked }) => notChecked);
  expect(unchecked.map(({ key }) => key)).toEqual(expect.arrayContaining(["value.outcome", "cadence.maxEditions"]));
});
