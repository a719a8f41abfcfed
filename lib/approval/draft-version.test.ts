import { expect, it } from "vitest";
import { readArtifact } from "@/lib/artifact/read-artifact";
import { contractSchema, type Contract } from "@/lib/contract/schema";
import { judgeArtifact } from "@/lib/gate/judge-artifact";
import { mayLoosen } from "./change";
import { classifyChanges } from "./classify-changes";
import { draftVersion, type Complaint } from "./draft-version";
import { suggestPhrases } from "./suggest-rules";
import { contractWith, email, GOOD_BODY, SENDER } from "./testing/contracts";

const STATUS = "Our looms ran for 97.5% of the week (up from 91%). Two spindles await repair.";
const withText = (text: string) => email(`${GOOD_BODY}\n\n${text}`);

const complaint = (changes: Partial<Complaint> = {}): Complaint => ({
  instruction: { quote: "No factory figures.", by: "owner", at: "2026-10-01T09:00:00.000Z", correction: "c1" },
  artifact: withText(STATUS.replace("looms", "**looms**")),
  phrases: suggestPhrases(STATUS),
  anyNumber: true,
  goodEmails: [],
  ...changes,
});

const verdictOn = async (text: string, contract: Contract) =>
  judgeArtifact(await readArtifact(withText(text)), contract).verdict;

it("blocks each sentence again, with other numbers too, and loosens nothing", async () => {
  const { contract } = await draftVersion(contractWith(), complaint());
  expect(await verdictOn("our looms ran for 8% of\nthe week (up from 1,200%)", contract!)).toBe("block");
  expect(await verdictOn("Two spindles await repair, sadly.", contract!)).toBe("block");
  expect(await verdictOn("Our looms are from 1920.", contract!)).toBe("admit");
  expect(classifyChanges(contractWith(), contractSchema.parse(contract)).some(mayLoosen)).toBe(false);
  expect(contract?.instructions.at(-1)).toMatchObject({
    correction: "c1",
    clauses: ["forbid.patterns", "forbid.terms"],
  });
});

it("takes as its control the newest past email that still passes, or else the email without the words", async () => {
  const goodEmails = [withText(STATUS), withText("We open at nine.")];
  expect((await draftVersion(contractWith(), complaint({ goodEmails }))).contract?.examples[1]?.artifact).toEqual(
    goodEmails[1],
  );
  expect((await draftVersion(contractWith(), complaint())).contract?.examples[1]?.artifact).toEqual(email(GOOD_BODY));
});

it("switches a category back on when the words belong to it", async () => {
  const base = contractWith({ forbid: { categories: { diagnostics: false } } });
  const { contract } = await draftVersion(
    base,
    complaint({ artifact: withText("Status: UPSTREAM_TIMEOUT"), phrases: ["UPSTREAM_TIMEOUT"] }),
  );
  expect(await verdictOn("Status: QUEUE_UNAVAILABLE", contract!)).toBe("block");
});

it("says so when no clause can catch the words, or a good example has them too", async () => {
  expect(await draftVersion(contractWith(), complaint({ phrases: ["too cheerful"] }))).toMatchObject({
    contract: null,
  });
  const base = contractWith({ examples: [{ name: "Good", expect: "admit", artifact: email(GOOD_BODY) }] });
  expect(await draftVersion(base, complaint({ phrases: ["wool"] }))).toMatchObject({
    contract: null,
    reason: expect.stringContaining("“Good” fails"),
  });
});

it("catches a long link whole", async () => {
  const link = `https://shop.example/${"wool7".repeat(150)}`;
  const { contract } = await draftVersion(
    contractWith(),
    complaint({ artifact: withText(link), phrases: suggestPhrases(link) }),
  );
  expect(contractSchema.parse(contract).forbid.terms).toEqual([link]);
});

it("writes no secret and no recipient's address into the contract", async () => {
  const key = ["ghp", "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"].join("_");
  const eml = Buffer.from(
    `From: ${SENDER}\nTo: ana@reader.example\nSubject: Hi\n\n${GOOD_BODY}\n\n${STATUS}\n\nUse ${key} as ana@reader.example`,
  ).toString("base64");
  const { contract } = await draftVersion(
    contractWith(),
    complaint({ artifact: { eml }, phrases: ["Two spindles", key] }),
  );
  expect(contract?.forbid.terms).toEqual(["Two spindles"]);
  expect(JSON.stringify(contract)).not.toMatch(new RegExp(`${key}|ana@|${eml.slice(0, 20)}`));
});
