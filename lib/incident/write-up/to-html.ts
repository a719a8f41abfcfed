import MarkdownIt from "markdown-it";
import { PROOF_NAME } from "./find-proof";
import type { Item, Outline, Section } from "./outline";

const { escapeHtml } = new MarkdownIt().utils;

const STYLE = `
:root { color-scheme: light dark; --muted: light-dark(#57606a, #a3abb5); --line: light-dark(#d8dee4, #343a42); }
body { max-width: 46rem; margin: min(3rem, 7vw) auto; padding: 0 1.25rem; font: 16px/1.6 system-ui, sans-serif; overflow-wrap: break-word; }
h1 { font-size: clamp(1.5rem, 6vw, 1.9rem); line-height: 1.2; letter-spacing: -0.02em; }
h2 { margin-top: 2.5rem; font-size: 1.15rem; }
li { margin: 0.5rem 0; }
ul, ol { padding-inline-start: 1.25rem; }
table { display: block; overflow-x: auto; border-collapse: collapse; font-size: 0.875rem; }
th, td { padding: 0.45rem min(1rem, 2.5vw) 0.45rem 0; border-bottom: 1px solid var(--line); text-align: start; vertical-align: top; }
td:first-child { min-width: min(11em, 24vw); }
th, .intro, footer { color: var(--muted); font-size: 0.875rem; }
footer { margin-top: 3rem; border-top: 1px solid var(--line); }
details { margin-top: 1rem; color: var(--muted); font-size: 0.875rem; }
pre { overflow-x: auto; font-size: 0.75rem; }
sup a { text-decoration: none; }
`;

const wrap = (tag: string, texts: string[]): string =>
  texts.map((text) => `<${tag} dir="auto">${escapeHtml(text)}</${tag}>`).join("");

function inlineOf({ lead, text, note }: Item): string {
  const reference = note ? `<sup><a href="#note-${note}">[${note}]</a></sup>` : "";
  return `${lead ? `<strong>${escapeHtml(lead)}</strong> ` : ""}<bdi>${escapeHtml(text)}</bdi>${reference}`;
}

function sectionOf(section: Section): string {
  const body =
    "items" in section
      ? `<ul>${section.items.map((item) => `<li>${inlineOf(item)}</li>`).join("\n")}</ul>`
      : `<table><tr>${wrap("th", section.columns)}</tr>${section.rows.map((cells) => `<tr>${wrap("td", cells)}</tr>`).join("\n")}</table>`;
  return `<h2>${section.heading}</h2>\n${section.intro ? `<p class="intro">${section.intro}</p>\n` : ""}${body}`;
}

/** One file that runs no script and loads nothing. */
export function toHtml({ title, opening, sections, notes, proof }: Outline): string {
  const footnotes = notes.map((note, index) => `<li id="note-${index + 1}">${escapeHtml(note)}</li>`).join("\n");
  const proofBlock =
    proof &&
    `<details><summary>${proof.caption}</summary><pre id="${PROOF_NAME}">\n${escapeHtml(proof.lines.join("\n"))}\n</pre></details>`;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${escapeHtml(title)}</title>
<style>${STYLE}</style>
<main>
${wrap("h1", [title])}
${opening.map((item) => `<p>${inlineOf(item)}</p>`).join("\n")}
${sections.map(sectionOf).join("\n")}
${proofBlock ?? ""}
</main>
${footnotes && `<footer><h2>Notes</h2><ol>${footnotes}</ol></footer>`}
</html>
`;
}
