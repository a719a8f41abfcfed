import { expect, it } from "vitest";
import { readArtifact } from "@/lib/artifact/read-artifact";
import { planSchema } from "@/lib/gate/plan";
import { judgeAgain } from "./judge-again";
import { flipScreenFor } from "./may-flip";
import { contractWith, email, GOOD_BODY } from "./testing/contracts";

const digest = `sha256:${"1".repeat(64)}`;
const versions = [
  {},
  { forbid: { terms: ["uptime"] } },
  { forbid: { terms: ["uptime", "frost"], patterns: ["\\d+%"] } },
  { forbid: { categories: { diagnostics: false } } },
  { except: { phrases: ["UPSTREAM_TIMEOUT"] } },
  { value: { minWords: 28 } },
  { value: { judge: "require" as const } },
  { audience: { lists: [] }, forbid: { terms: ["frost"] } },
].map((changes, version) => ({ version, digest, contract: contractWith(changes) }));

it("never rules out a flip that the whole judge finds, and does rule some out", async () => {
  let [ruledOut, flips] = [0, 0];
  for (const extra of [
    "",
    "Our uptime was good.",
    "![frost](https://shop.example/a.png)",
    "Up 9%.",
    "Status: UPSTREAM_TIMEOUT",
  ]) {
    const plan = planSchema.parse({
      id: "plan",
      contract: { id: "shop-news", digest },
      artifact: email(`${GOOD_BODY}\n\n${extra}`),
      audience: { list: "customers" },
    });
    const facts = {
      now: 0,
      approval: "assumed" as const,
      modelAnswer: { status: "unavailable" as const, reason: "Down" },
    };
    const inputs = [{ contractDigest: digest, plan, facts }, await readArtifact(plan.artifact), facts] as const;
    const verdicts = versions.map((version) => judgeAgain(...inputs, version).verdict);
    for (const base of versions) {
      for (const candidate of versions) {
        const isRuledOut = flipScreenFor(base, candidate)?.(...inputs).mayFlip === false;
        const isFlip = verdicts[base.version] !== verdicts[candidate.version];
        expect(isRuledOut && isFlip, `${extra} from ${base.version} to ${candidate.version}`).toBe(false);
        ruledOut += Number(isRuledOut);
        flips += Number(isFlip);
      }
    }
  }
  expect(Math.min(ruledOut, flips)).toBeGreaterThan(50);
});
