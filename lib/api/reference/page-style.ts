export const PAGE_STYLE = `
:root { color-scheme: light dark; --ink: #18181b; --muted: #5b5b66; --line: #e4e4e7; --page: #fff; --inset: #f7f7f8; --accent: #3d46c4; }
@media (prefers-color-scheme: dark) {
  :root { --ink: #ececef; --muted: #a1a1ab; --line: #2b2b31; --page: #111113; --inset: #19191c; --accent: #a3abff; }
}
* { box-sizing: border-box; }
body { margin: 0 auto; max-width: 72rem; padding: 2rem 1rem; background: var(--page); color: var(--ink); font: 14px/1.5 system-ui, sans-serif; }
a { color: var(--accent); }
code { font: 13px ui-monospace, monospace; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 22px; }
h2 { margin: 2rem 0 .5rem; font-size: 16px; }
h3 { margin: 1rem 0 .25rem; font-size: 13px; }
p { margin: .5rem 0; }
nav { display: flex; gap: .25rem 1rem; margin-bottom: 1rem; padding-bottom: .5rem; overflow-x: auto; white-space: nowrap; }
nav a { color: var(--muted); text-decoration: none; }
nav a:hover { color: var(--ink); }
main { min-width: 0; }
summary { cursor: pointer; }
ul { margin: 0; padding: 0; list-style: none; }
li { padding: .125rem 0; overflow-wrap: anywhere; }
li ul { margin: .125rem 0 .125rem .25rem; padding-left: 1rem; border-left: 1px solid var(--line); }
li code { font-weight: 600; }
li:not(:has(> details)), li summary { padding-left: 1rem; }
li summary { position: relative; list-style: none; }
li summary::before { content: "+" / ""; position: absolute; left: 0; color: var(--muted); }
li details[open] > summary::before { content: "−" / ""; }
.muted { color: var(--muted); }
.operations { border: 1px solid var(--line); border-radius: 8px; overflow: hidden; }
.operations > details + details { border-top: 1px solid var(--line); }
.operations > details > summary { padding: .5rem .75rem; outline-offset: -2px; }
.operations > details > summary:hover, .operations > details[open] > summary { background: var(--inset); }
.operations > details > summary .muted { display: block; padding-left: 1rem; }
.operations > details > div { padding: .25rem 1.75rem 1rem; }
.method { display: inline-block; min-width: 3.5rem; color: var(--accent); font-weight: 600; }
@media (min-width: 56rem) {
  body { display: grid; grid-template-columns: 11rem 1fr; gap: 2rem; align-items: start; }
  nav { position: sticky; top: 2rem; flex-flow: column nowrap; max-height: calc(100vh - 4rem); overflow-y: auto; }
}`;
