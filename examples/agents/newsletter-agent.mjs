// Writes an edition under examples/daily-research/contract-v2.yaml. Its first draft is blocked, so it reads the
// findings and rewrites. Set NINELINK_URL, and NINELINK_TOKEN to an agent's token.
import { randomUUID } from "node:crypto";
import { readFile } from "node:fs/promises";
import { Ninelink } from "ninelink/client";

const CONTRACT = "daily-research";
const MOST_DRAFTS = 3;

// These two stand in for a model. A real agent puts `rules`, and then `findings`, in its prompt.
function write(_rules) {
  return readFile(new URL("../daily-research/blocked-edition.md", import.meta.url), "utf8");
}

function rewrite(markdown, findings) {
  const isObjectedTo = (paragraph) => findings.some(({ excerpt }) => excerpt && paragraph.includes(excerpt));
  return markdown
    .split(/\r?\n\r?\n/)
    .filter((paragraph) => !isObjectedTo(paragraph))
    .join("\n\n");
}

const ninelink = new Ninelink({ url: process.env.NINELINK_URL, token: process.env.NINELINK_TOKEN });
const { rules, digest } = await ninelink.brief(CONTRACT);
if (!digest) throw new Error(`A founder has to approve a version of ${CONTRACT} first.`);

const sources = [{ url: "https://papers.example/stale-plans", observedAt: new Date().toISOString() }];
let markdown = await write(rules);
let plan;
for (let drafts = 1; drafts <= MOST_DRAFTS; drafts++) {
  plan = await ninelink.submit({
    id: `edition-${randomUUID()}`,
    contract: { id: CONTRACT, digest },
    artifact: { from: "research@labs.example", subject: "Your agents remember the change", markdown },
    audience: { list: "waitlist" },
    sources,
  });
  console.log(`Draft ${drafts} is ${plan.state}, as ${plan.id}`);
  for (const { message, fix } of plan.findings) console.log(`  ${message} ${fix}`);
  if (plan.next?.action !== "rewrite") break;
  markdown = rewrite(markdown, plan.findings);
}

if (plan.next) {
  console.log(plan.next.message);
  process.exitCode = 1;
}
