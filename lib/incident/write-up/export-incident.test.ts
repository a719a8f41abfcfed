import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { analyseIncident } from "@/lib/incident/analyse-incident";
import { redactorFor } from "@/lib/incident/redactor";
import { analyse, evidenceOf, looseExhibits } from "@/lib/incident/testing/analyse";
import { EXPORT_FORMATS, exportIncident, type ExportFormat } from "./export-incident";

const key = ["gh", "p_", "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"].join("");
const keys = {
  title: "Project Heron mailed noor@readers.example",
  summary: `See https://x.example/u/noor%40readers.example?token=abcdef123456 with ${key}`,
  exhibits: looseExhibits,
  redactTerms: ["heron", "supported"],
  contacts: { "kenji@readers.example": { link: "mailto:Marta@Readers.example" } },
  claims: [
    { conclusion: "A reader asked.", quote: "noor@readers.example has just asked", exhibit: "chat.txt" },
    { conclusion: "It bounced.", quote: "marta@readers.example,Bounced", exhibit: "provider-export.csv" },
    { conclusion: "Nobody cared.", standing: "supported" },
  ],
};

async function exported(format: ExportFormat, packet: object = keys) {
  const evidence = await evidenceOf(packet);
  return exportIncident(evidence, await analyseIncident(evidence), format);
}

test.each(EXPORT_FORMATS)("%s holds no address, name, token, secret or chosen term", async (format) => {
  const { text, hidden } = await exported(format);
  expect(text).not.toMatch(/@|%40|noor|haddad|kenji|marta|heron|abcdef123456|base64/i);
  expect(text).not.toContain(key);
  expect(hidden).toContainEqual(expect.objectContaining({ kind: "address", original: "noor@readers.example" }));
});

test("every conclusion is footnoted or marked unsourced", async () => {
  const { text } = await exported("markdown");
  expect(text).toContain("**Supported.** A reader asked.[^1]");
  expect(text).toMatch(/\[\^1\]: “.*has just asked” \(chat.txt, line 3\)\. Quote found/);
  expect(text).toContain("**Not established, unsourced.** Nobody cared.");
});

test("a redacted packet gives the same analysis again, and names its originals", async () => {
  const [before, after] = [await analyse(keys), await analyse(JSON.parse((await exported("packet")).text))];
  expect(after.counts).toEqual(before.counts);
  expect(after.firstFailedLink).toBe(before.firstFailedLink);
  expect(after.contradictions).toEqual([]);
  expect(after.timeline.map(({ at }) => at)).toEqual(before.timeline.map(({ at }) => at));
  expect(after.conclusions.map(({ sourcing }) => sourcing)).toEqual(["checked", "checked", "unsourced"]);
  expect(after.exhibits.map(({ redactedFrom }) => redactedFrom)).toEqual(before.exhibits.map(({ digest }) => digest));
});

test("a writer's text stays text", async () => {
  const hostile = {
    title: "<script>alert(1)</script>",
    summary: "# x ![a](//x.example/a.png)",
    timeline: [{ text: "a | <img src=x>" }],
  };
  expect((await exported("html", hostile)).text).not.toMatch(/<script|<img/);
  const rendered = new MarkdownIt({ html: true }).render((await exported("markdown", hostile)).text);
  expect(rendered).not.toMatch(/<script|<img/);
  expect(rendered).toContain("<td>a | &lt;img src=x&gt;</td>");
});

test("a placeholder that a writer quotes stands for the address again", async () => {
  const { hide, reveal } = redactorFor(await evidenceOf(keys), ["address"]);
  const masked = hide("NOOR@readers.example wrote");
  expect(masked).toMatch(/^\[address \d\] wrote$/);
  expect(reveal(masked)).toBe("noor@readers.example wrote");
  expect(hide(reveal("x".repeat(200) + masked))).not.toContain("noor");
});
