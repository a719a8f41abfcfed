import type { Draft } from "@/lib/artifact/draft";

const LONGEST_TITLE = 200;

/** Letter case, numbering, punctuation and emoji do not make a heading another one. */
function plain(title: string): string {
  return title
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim()
    .replace(/^\d+ (?=.)/, "");
}

/** Much mail has no heading elements, so a line that is only the title, or opens with it and a colon, counts too. */
function titlesIn({ body, headings }: Draft): string[] {
  const lines = body.text.split("\n").flatMap((line) => /^[^:：]{1,200}(?=[:：]|$)/.exec(line)?.[0] ?? []);
  return [...headings.map(({ start, end }) => body.text.slice(start, Math.min(end, start + LONGEST_TITLE))), ...lines];
}

export function missingSections(draft: Draft, sections: readonly string[]): string[] {
  const { body, headings } = draft;
  const inHeadings = headings.map(({ start, end }) => `${plain(body.text.slice(start, end))} `);
  const notInHeadings = sections.filter(
    (section) => !inHeadings.some((heading) => heading.startsWith(`${plain(section)} `)),
  );
  if (notInHeadings.length === 0) return [];
  const titles = new Set(titlesIn(draft).map(plain));
  return notInHeadings.filter((section) => !titles.has(plain(section)));
}
