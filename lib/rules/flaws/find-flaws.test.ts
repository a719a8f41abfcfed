import { expect, test } from "vitest";
import type { Artifact } from "@/lib/channels/email/schema";
import { draftOf, judge } from "@/lib/checks/testing/judge";
import { FLAWS } from "./find-flaws";

const letter = (text: string): Artifact => ({ text: `Hi Ana,\n\n${text}\n\nKind regards,\nBen` });
const to = (name: string, text: string): Artifact => ({ text, recipientNames: { "a@customers.example": name } });
const ARTICLE = ["first", "second", "third", "fourth"]
  .map((nth) => `The ${nth} team shipped sooner once everybody could see the others' work.\n\n`)
  .join("");
const FENCE = "```";
const ITEM = "A long account, with no full stop at its end, of the quarterly plans";
const clipped = (length: number, mark: string): string =>
  ["Beans", "Peas", "Turnips"]
    .map((crop) => `${crop} ${"outperformed ".repeat(20)}`.slice(0, length) + mark)
    .join("\n\n");
const STORIES = ARTICLE.replaceAll("work.", "work, and said so in public.");
const digest = (item: (crop: string) => string, title = "Garden digest"): Artifact => ({
  markdown: `# ${title}\n\n${["Beans", "Peas", "Kale", "Leeks"].map(item).join("\n\n")}`,
});
const table = (cell: string): Artifact => ({
  markdown: `| Crop | Price |\n|---|---|\n${`| Kale | ${cell} |\n`.repeat(4)}`,
});
const STOCK = "This one has much in it that will be of interest to a gardener.";
const ESSAY = ["beans", "peas", "leeks"]
  .map(
    (crop) =>
      `The ${crop} came up well after a wet spring, although the late frost took a row or two from nearly every plot. `,
  )
  .join("");
const PAIRS = ARTICLE.replaceAll("work.", "work. It then met less often.");
const chart = { filename: "chart.png", content: "AAAA", contentId: "chart" };

const CASES: Record<string, Partial<Record<"block" | "warn" | "pass", Artifact[]>>> = {
  "empty-subject": { block: [{ subject: "\u200b", text: "Done." }] },
  "empty-body": {
    block: [{ text: "\n" }, { html: '<div style="display:none">Your order has shipped.</div>' }],
    warn: [{ html: '<img alt="Sale" src="https://labs.example/a.png">' }],
  },
  "empty-digest": {
    block: [
      { markdown: "# Your garden digest\n\nNo new stories this week." },
      { markdown: "# Seed digest\n\nNo new seed catalogues today." },
      { markdown: "# 园艺日报\n\n今日暂无新内容" },
      { text: "Garden digest\n\nArticles found: 0" },
      { markdown: "# 園芸ニュース\n\n収集: 豆 0 件 / 花 0 件" },
      { markdown: "# Seed digest\n\nTo read: 0 | To skim: 0" },
      { html: "<p>Soil and seed</p><p>Morning edition</p><p>4 May · 0 fairs to go to</p>" },
      { markdown: "# Veille du jardin – Aucune actualité disponible" },
      { markdown: "# Garden summaries, 4 May 2027\n\nTopics: beans, peas" },
      { markdown: "# Garden news, 4 May 2027\n\nGenerated at noon" },
      digest((crop) => `## ${crop}\n\nSeed Weekly — no new items today`),
      { markdown: "# Garden digest\n\n4 May\n\n## Beans\n\n## Peas\n\nNone.\n\n## Kale\n\n## Leeks\n\nMade daily." },
    ],
    warn: [{ markdown: "# Search alert\n\nNo new matches for your search." }],
    pass: [
      { markdown: `# Garden digest\n\n${ARTICLE}${ARTICLE}No new stories on beans.` },
      { markdown: "# Garden digest\n\n## Beans\n\nNo new stories.\n\n## Peas\n\nSow them now." },
      digest((crop) => `## ${crop}\n\n[Sow them](https://labs.example/${crop}) · 12 votes`),
      { markdown: "# Your booking\n\n## From\n\n4 May 2027\n\n## To\n\n6 May 2027\n\n## Paid\n\n1 May 2027" },
      { markdown: "# Welcome to our newsletter\n\nNo spam, no sponsored content." },
      { markdown: "# Seed digest\n\nSown: 12 | Lost: 0" },
      { markdown: "# Night report\n\nNo new faults today." },
      { markdown: "# We are back\n\nThe site works again. No new posts were lost." },
      { markdown: "# Stand-up\n\n## Done\n\nThe shed.\n\n## Blockers\n\nNone\n\n## Risks\n\nNone" },
      { markdown: [1, 2, 3, 4].map((item) => `## [Story ${item}](https://labs.example/${item})`).join("\n\n") },
    ],
  },
  "hollow-items": {
    block: [
      digest((crop) => `## Untitled\n\n${crop} did well.`),
      digest((crop) => `## ${crop}\n\n**Summary:** N/A`),
      digest((crop) => `## ${crop} did well in the rain\n\n${crop} did well in the rain`),
      digest((crop) => `- [](https://labs.example/${crop}) did well.`),
      digest((crop) => `## ${crop}\n\n摘要：暂无`),
      digest((crop) => `## ${crop}\n\n**要約**: （なし）`),
      digest((crop) => `## ${crop}\n\n> `),
      digest((crop) => `- **${crop}**\n  - `),
      digest((crop) => `- [N/A](https://labs.example/${crop})`),
      digest((crop) => `## Sans titre\n\n${crop} did well.`),
    ],
    pass: [
      digest((crop) => `## ${crop}\n\nSummary:\n\nThey did well.\n\nPests: N/A`),
      digest((crop) => `## ${crop}\n\n摘要：暂无虫害，长势良好。`),
      digest((crop) => `> ${crop} did well.\n>\n> So they say.`),
    ],
  },
  "empty-labels": {
    block: [
      digest((crop) => `## ${crop}\n\nSummary:\n\nWhy it matters:`),
      digest((crop) => `## ${crop}\n\n- **Grower:** Ana\n- **Summary:**`),
      digest((crop) => `Title: ${crop}\nSummary:\nRead more: https://labs.example/${crop}`),
      digest((crop) => `## ${crop}\n\nResumen:\n\n[Read more](https://labs.example/${crop})`),
      digest((crop) => `## ${crop}\n\nGrower: Ana\n\nSummary: ${crop.length === 4 ? "" : "A good year."}`),
    ],
    warn: [{ markdown: "## Beans\n\nSown.\n\n".repeat(9) + "## Peas\n\nGrower: Ana\n\nSummary:\n\n".repeat(2) }],
    pass: [
      digest((crop) => `## ${crop}\n\nAnalysis:\n\n### Soil\n\nIt was dry.`),
      digest((crop) => `## ${crop}\n\nGrower: Ana\n\nSummary:\n\nYield: good`),
    ],
  },
  "empty-forms": {
    block: [digest((crop) => `## ${crop}\n\nSown.\n\n### Pests\n\n### Yield\n\nGood.`)],
    pass: [digest((crop) => `## ${crop}\n\n### Pests\n\n#### Slugs\n\nFew.`)],
  },
  "stock-summaries": {
    block: [
      digest((crop) => `## ${crop}\n\n${STOCK}`),
      digest((crop) => `## ${crop}\n\n这一条的摘要没有保存下来，详细内容请查看原文`),
    ],
    pass: [digest((crop) => `## ${crop}\n\n${STOCK}`, "Your order"), digest((crop) => `${crop}. ${STOCK}\n\n${STOCK}`)],
  },
  "blank-table": { block: [table("N/A"), table("暂无")], pass: [table("N/A since May"), table("4")] },
  "blank-fields": {
    block: [
      digest((crop) => `- ${crop}. Price: N/A, change: N/A, stock: N/A`),
      digest((crop) => `## ${crop}\n\n- 价格：暂无\n- 产量：暂无\n- 库存：暂无`),
    ],
    warn: [digest((crop) => `- ${crop}. Colour: N/A, size: N/A, wrapping: N/A`, "Your order")],
    pass: [
      digest((crop) => `- ${crop}. Price: 4, change: N/A, stock: N/A`),
      digest((crop) => `- ${crop}。虫害：暂无发现，病害：暂无发现，冻害：暂无报告`),
    ],
  },
  "indented-email": {
    block: [{ markdown: "\n    # News\n\n    It rained." }],
    pass: [{ markdown: "Run:\n\n    # a" }],
  },
  "cut-code": { block: [{ markdown: "Run this.\n\n```\nfor bean in" }], pass: [{ markdown: "```\nls\n```" }] },
  "empty-introduction": {
    block: [letter("These are your options:"), letter("Here are my free hours:\n\nLet me know what suits.")],
    pass: [letter("Your options:\n\n- Stay\n- Go")],
  },
  "empty-list-item": {
    block: [letter("1. Sign in\n2.\n3. Pay"), { markdown: "- Sign in\n-\n- Pay" }],
    warn: [{ markdown: `${"- Beans\n".repeat(20)}-\n` }, { markdown: "- \nSow the beans.\n\n- \nPick the peas." }],
    pass: [letter("That is all.\n\n*\n\nOne more thing."), { markdown: "| A | B |\n|---|---|\n| - | - |" }],
  },
  "empty-section": {
    block: [{ markdown: "# Digest\n\n## News" }, digest((crop) => `## ${crop}${crop === "Leeks" ? "" : "\n\nSow."}`)],
    warn: [{ markdown: "Good news.\n\n## More" }, { markdown: "# Garden\n\n## Beans\n\n## Peas\n\nSow them now." }],
    pass: [{ markdown: "# Garden\n\n## Peas\n\nSow them now." }],
  },
  "cut-sentence": {
    block: [
      { text: "Open Billing and pick your" },
      { text: `${ESSAY}The next season will probably` },
      { text: `${STOCK} A closer look into` },
      { markdown: `${PAIRS}The fifth team grew. It now has an office in Porto and one in San` },
      { markdown: `${PAIRS}The fifth team grew. It now has an office in Porto which opened\n\nGenerated by Sprout` },
      { markdown: `${ARTICLE}Prices rose (by a tenth in` },
      {
        markdown: `${"今年的豆子长得很好，收成比去年多了两成，农民们都很高兴。\n\n".repeat(4)}明年的计划已经定下，大家打算把种植面积扩大到原来的`,
      },
      { markdown: `${STOCK} ${STOCK} So is the\n\n## Peas\n\n${ARTICLE}${ARTICLE}` },
      { markdown: `${ARTICLE}The last team found that its plans for the quarter were mostly unaff` },
      {
        markdown: ["looks at how the", "which are meant to", "is a list of", "sets out why we shou"]
          .map((end) => `## Beans\n\n${ITEM}, ${end}`)
          .join("\n\n"),
      },
      {
        markdown: `## Fasole\n\n${ARTICLE}${PAIRS}Le printemps fut humide. Les haricots ont bien poussé dans les\n\n## Peas\n\n${ESSAY}`,
      },
      { text: "Thanks for asking. To change the plan, open Settings and click on" },
      { markdown: `${ARTICLE}${"The teams met daily. ".repeat(10)}In the end, t\n\n${ARTICLE}${ARTICLE}` },
    ],
    warn: [
      { markdown: `${PAIRS}That is all that we have for this issue. We will be back next week` },
      {
        markdown: `${ARTICLE}- ${STOCK}\n- ${STOCK}\n- ${STOCK}\n- Our thanks go to all who came in on their day off to weed the beds`,
      },
      { text: "That is something to look forward to" },
      { text: "Not sure what you are referring to" },
    ],
    pass: [
      { markdown: `${ARTICLE}- ${ITEM} of the first team\n- ${ITEM} of the second team` },
      { markdown: `${PAIRS}- ${ITEM}\n- The fifth team grew. It now has an office in Porto and plans for another` },
      {
        markdown: `${ARTICLE}What we read this week: Seed Weekly, the Journal, RHS — the Royal Horticultural Society of London, Sprout`,
      },
      {
        markdown: `${ARTICLE}Drawn from our own plots and from Seed Weekly, Annals of the Society for Growing Leeks, and Kale Today`,
      },
      { text: "We will send it again as soon as the shop opens. Hope that this helps. Jo" },
      { text: `${STOCK} ${STOCK} ${STOCK} ${STOCK} I can bring it over later` },
      { markdown: `${ARTICLE}This week we drew on the pages of Seed Weekly, Allotment, Kale Today, and local papers` },
      { markdown: `${ARTICLE}| Crop | Note |\n|---|---|\n| Kale | ${ITEM} |` },
      { text: `${PAIRS}The fifth team grew fast. It now has a small office on the \nDouro.` },
      { markdown: `${PAIRS}The fifth team wrote all of it down for the others. Code: this https URL` },
      { markdown: `${ARTICLE}See you next week` },
    ],
  },
  "clipped-items": {
    block: [{ text: clipped(160, "") }],
    pass: [{ text: clipped(160, "…") }, { text: clipped(152, " shipped") }],
  },
  "cut-link": { block: [{ markdown: "Read [the paper](https://labs.example/pa" }, { text: "Track it at https://" }] },
  "cut-markup": {
    block: [
      { markdown: `${ARTICLE}- **"\n\n---\n\nMade by Sprout.` },
      { html: '<p>Read it.</p><a href="https://labs.exa' },
      { html: `<html><body><div>${"<p>It rained.</p>".repeat(5)}` },
      { markdown: "| Crop | Price |\n|---|---|\n| Kale | 4" },
    ],
    pass: [{ html: "<html><body><p>Thanks,<br>Ben" }, { markdown: "| Crop | Price |\n|---|---|\n| Kale | 4 |" }],
  },
  loop: {
    block: [letter("We are on it. Thank you for your patience. ".repeat(6)), letter(`It is${" the best".repeat(20)}.`)],
    pass: [letter([1, 2, 3, 4, 5, 6].map((item) => `Item ${item}\nRead the whole story online.`).join("\n"))],
  },
  doubled: {
    block: [{ markdown: STORIES + STORIES }],
    pass: [{ markdown: STORIES }, { text: `${STORIES}From: Ana\n\n${STORIES}` }],
  },
  "raw-markdown": {
    block: [
      { html: "<p>It is **ready** now.</p>" },
      { html: "<p>## News</p>" },
      { html: `<p>It rained.</p><p>${FENCE}</p>` },
      { html: "<p>Hello.</p><p># The week in the garden</p>" },
    ],
    pass: [
      { html: "<p>Type <code>**bold**</code>, or 2**3**4.</p>" },
      { html: '<p>Run this.</p><div class="code-block"># List the beds to sow</div>' },
      { text: "It is **ready** now." },
      { html: "<p>Booked.</p><p># Of guests at table: 4</p>" },
    ],
  },
  "fenced-email": {
    block: [
      { markdown: "```markdown\n# News\n```" },
      { markdown: `# News\n\n${FENCE}markdown\n${ARTICLE}${FENCE}` },
      { markdown: '```json\n{\n  "title": "News"\n}\n```' },
    ],
    pass: [{ markdown: `${ARTICLE}${FENCE}html\n<b>Hi</b>\n${FENCE}` }],
  },
  "raw-data": {
    block: [
      { text: '[\n  {\n    "title": "News"\n  }\n]' },
      { markdown: '# News\n\n{\n  "title": "Rain",\n  "day": 4\n}' },
      { text: "/srv/out/letter.txt" },
      { text: Buffer.from(ARTICLE).toString("base64") },
    ],
    pass: [
      { text: "[News] It rained." },
      { markdown: `Send this.\n\n${FENCE}\n{\n  "title": "Rain",\n  "day": 4\n}\n${FENCE}` },
    ],
  },
  "subject-in-body": {
    block: [
      { text: "Subject: Your plan\n\nIt renews." },
      { text: "Draft two\n\nSubject: Your plan\n\nHi Ana,\n\nDone." },
    ],
    warn: [letter("We have your request.\n\nSubject: Cannot sign in")],
    pass: [{ text: "Subject: Your plan\nFrom: Ben\n\nIt renews." }],
  },
  "empty-link": { block: [{ markdown: "[Open it]()" }], warn: [{ html: '<a href="#">Open it</a>' }] },
  "stand-in-links": {
    block: [digest((crop) => `[${crop}](https://example.com/${crop})`), digest((crop) => `${crop}. [Source](#)`)],
    pass: [{ html: '<h1>Garden digest</h1><p>It rained.</p><a href="#">Help</a> <a href="#">About</a>' }],
  },
  "missing-image": {
    block: [{ html: '<p>See.</p><img src="cid:other">', attachments: [chart] }],
    pass: [{ html: '<p>See.</p><img src="cid:chart">', attachments: [chart] }],
  },
  "nul-byte": { block: [{ text: "It has\0 shipped." }] },
  "wrong-weekday": {
    block: [
      letter("See you on Monday 5th January 2027."),
      { subject: "Fri, Jan 7, 2027", text: "Done." },
      letter("Monday, 2027-01-05"),
      letter("2027年1月5日（周一）"),
      letter("January 5, 2027 (Monday)"),
    ],
    pass: [
      letter("Tuesday, 2027-01-05"),
      letter("2027年1月3日（日）、2027년 1월 5일 (화)"),
      letter("See you on Tuesday 5th January 2027."),
      letter("> On Monday, January 5, 2027 you wrote"),
    ],
  },
  "missing-attachment": {
    block: [
      letter("I've attached your receipt."),
      letter("Attached is the May report."),
      letter("Your invoice is attached."),
    ],
    warn: [letter("I have attached the receipt to your account.")],
    pass: [letter("No strings attached."), { ...letter("I've attached your receipt."), attachments: [chart] }],
  },
  "wrong-name": {
    block: [to("Ana Ruiz", "Hello Peter,\n\nDone."), to("Ana Ruiz", "Hi Peter. It is done.")],
    warn: [to("Michael Ruiz", "Hello Mike,\n\nDone."), to("Acme Support", "Hello Peter,\n\nDone.")],
    pass: [
      to("Ana Ruiz", "Dear Dr. Ruiz,\n\nDone."),
      to("Ruiz, Robert", "Hello Bob,\n\nDone."),
      to("Ana Ruiz", "Hello {{ recipient.name }},\n\nDone."),
      { ...to("Ana Ruiz", "Hello Peter,\n\nDone."), answering: "Thanks, Peter" },
    ],
  },
};

test.each(FLAWS)("$id blocks what is certain, warns of the rest and leaves its lookalikes", async ({ id, find }) => {
  expect(CASES[id]?.block).toBeDefined();
  for (const [weight, emails] of Object.entries(CASES[id] ?? {})) {
    for (const email of emails)
      expect.soft(find(await draftOf(email))[0]?.weight ?? "pass", JSON.stringify(email)).toBe(weight);
  }
});

test("a fence around the whole email is no code sample", async () => {
  const { findings } = await judge({ markdown: "```markdown\n# News\n```" }, { except: { codeSamples: true } });
  expect(findings).toMatchObject([{ category: "brokenValues" }]);
});

test("a report that is all one block of code is read as its text", async () => {
  const report = `${FENCE}\nRain all day.\nSummary unavailable (LLM offline)\n${FENCE}`;
  const verdictOf = async (markdown: string) => (await judge({ markdown }, { except: { codeSamples: true } })).findings;
  expect(await verdictOf(`# Weather\n\n${report}`)).toMatchObject([{ category: "diagnostics" }]);
  expect(await verdictOf(`The old version printed this.\n\n${report}`)).toEqual([]);
});

test("a reply's subject may repeat the customer's error, but not bring its own", async () => {
  const reply = { subject: "Re: 502 Bad Gateway", text: "It works again." };
  expect((await judge({ ...reply, answering: "Subject: 502 Bad Gateway" })).findings).toEqual([]);
  expect((await judge({ ...reply, answering: "Subject: Help" })).findings).toHaveLength(1);
});

test("a merge tag whose quotes were escaped as HTML is a merge tag", async () => {
  const html =
    "<p>Hi {{ recipient.name | default: &quot;R&amp;D&quot; }} and {{ recipient.b | default: &#x27;you&#x27; }}.</p>";
  expect((await draftOf({ html })).mergeUses.map(({ fallback }) => fallback)).toEqual(["R&D", "you"]);
  expect((await judge({ html })).findings).toEqual([]);
});

test.each(["javascript:void(0)", "javascript:;", "JavaScript:void('')"])("a link to %s is blocked", async (href) => {
  const { findings } = await judge({ html: `<p>It is out. <a href="${href}">Open it</a></p>` });
  expect(findings).toMatchObject([{ category: "privateLinks" }]);
});

test.each(["chrome", "Chrome"])("a link to a browser's own page, by %s:, only warns", async (scheme) => {
  const { findings, warnings } = await judge({ markdown: `Turn on [the flag](${scheme}://flags/#grid) to try it.` });
  expect(findings).toEqual([]);
  expect(warnings).toMatchObject([{ code: "SUSPICIOUS_CONTENT" }]);
});
