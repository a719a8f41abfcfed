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
  // The chat's first two messages are not quoted.
  expect(after.timeline.map(({ at }) => at)).toEqual(before.timeline.slice(2).map(({ at }) => at));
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

test("a redactor knows nothing of what another was shown, or of another's terms", async () => {
  const evidence = await evidenceOf(keys);
  const placeholder = redactorFor(evidence, ["address"]).hide("stranger@far.example");
  expect(redactorFor(evidence, ["address"]).reveal(placeholder)).toBe(placeholder);
  expect(redactorFor(evidence, ["address"], { numbersAddresses: false }).hide("noor@readers.example")).toBe(
    "[address]",
  );
  expect(redactorFor(evidence, ["term"]).hide("egret")).toBe("egret");
  expect(redactorFor(await evidenceOf({ ...keys, redactTerms: ["egret"] }), ["term"]).hide("egret")).toBe("[term 1]");
});

const row = 'Zsófia Brandt,+49 30 5550 1234,"Lindenweg 4, Kassel",zs@x.example,bounced';
const people = {
  title: "Thandiwe got the wrong price",
  summary: "Mr Okonkwo rang (415) 555-0132. We will look into it with Mailgun and Fernhill.",
  showTerms: ["Fernhill"],
  exhibits: [
    {
      name: "export.csv",
      kind: "export",
      text: `Name,Phone,Street,Email,Status\n${row}\n王芳,13800138000,,wf@x.example,delivered`,
    },
    {
      name: "chat.txt",
      kind: "chat",
      timeZone: "UTC",
      text: "[2026-10-20 09:00] Will Oduya: priya raghunathan says 王芳 and brandt got it, call 020 7946 0958\n[2026-10-20 09:01] kestrel_88: my divorce is on Friday\n[2026-10-20 09:02] Founder: ask kestrel_88 or Will\nand keep this between us",
    },
    {
      name: "complaint.eml",
      kind: "email",
      text: "From: Ilse Varga <iv@x.example>\nTo: news@lab.example\nSubject: Price\n\nIt says 40.\nMy landlord is evicting me.",
    },
  ],
  edition: {
    artifact: { from: "news@lab.example", subject: "Prices", text: "Dear Bartholomew,\n\nIt is 40 a month." },
  },
  claims: [
    { conclusion: "Zsófia never got it, as Ilse Varga said.", quote: row, exhibit: "export.csv" },
    { conclusion: "Readers told us.", quote: "raghunathan says 王芳 and brandt got it", exhibit: "chat.txt" },
    { conclusion: "We asked.", quote: "ask kestrel_88 or Will", exhibit: "chat.txt" },
  ],
};

test.each(EXPORT_FORMATS)("%s names nobody from a column, a header, a speaker or the prose", async (format) => {
  const { text } = await exported(format, people);
  expect(text).not.toMatch(
    /zsófia|brandt|王芳|oduya|kestrel|priya|raghunathan|thandiwe|okonkwo|ilse|varga|bartholomew|lindenweg|kassel/i,
  );
  expect(text).not.toMatch(/Will\b|5550|555-0132|7946|divorce|between us|landlord/);
  expect(text).toContain("We will look into it with Mailgun and Fernhill.");
  expect(text).toContain("Founder: ask");
});

test("a quote still checks once the names in it are hidden", async () => {
  const again = await analyse(JSON.parse((await exported("packet", people)).text));
  expect(again.conclusions.map(({ sourcing }) => sourcing)).toEqual(["checked", "checked", "checked"]);
  expect(again.findings).toEqual([]);
});

test.each(EXPORT_FORMATS)("%s hides a name of one character, and all of one in lower case", async (format) => {
  const rows = ["伟,李,a@x.example,bounced", "민,김,b@x.example,bounced"];
  const { text } = await exported(format, {
    summary: "We also heard that it went to jürgen müller, and to 李伟. A reply is due.",
    exhibits: [
      {
        name: "export.csv",
        kind: "export",
        text: `First Name,Surname,Email,Status\n${rows.join("\n")}\nA,Tan,c@x.example,sent`,
      },
    ],
    claims: rows.map((quote) => ({ conclusion: "It bounced.", quote, exhibit: "export.csv" })),
  });
  expect(text).not.toMatch(/[伟李민김]|jürgen|müller/);
  expect(text).toContain("A reply is due.");
});

test("the name of an error is not taken for a person's", async () => {
  const errors = "TypeError, then JSONDecodeError, KeyError and ConnectionRefused";
  const { text } = await exported("markdown", {
    summary: `They were shown ${errors}, as MacLean and DeShawn told us.`,
  });
  expect(text).toContain(errors);
  expect(text).not.toMatch(/MacLean|DeShawn/);
});
