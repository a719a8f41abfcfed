import type { Draft } from "@/lib/artifact/draft";
import { wordHashes } from "@/lib/checks/value/words";
import type { Warning } from "@/lib/verdict/finding";

const LEAST_SHARED = 0.6;
const FEWEST_WORDS = 8;
const SLOTS = 1 << 16;

/** Only the lines that are not in the other part word for word need comparing, and usually there are few. */
function linesMissingFrom(lines: string[], otherLines: string[]): string {
  const others = new Set(otherLines);
  return lines.filter((line) => !others.has(line)).join("\n");
}

/** The share of a text, by length, whose words the other text lacks. */
function unsharedShare(text: string, unmatched: string, other: string): number {
  if (unmatched.length <= (1 - LEAST_SHARED) * text.length) return 0;
  const words = wordHashes(unmatched.replace(/https?:\/\/\S+/g, ""));
  if (words.length < FEWEST_WORDS) return 0;
  const present = new Uint8Array(SLOTS);
  for (const word of wordHashes(other)) present[word % SLOTS] = 1;
  return (words.filter((word) => !present[word % SLOTS]).length / words.length) * (unmatched.length / text.length);
}

export function partsDiffer({ surfaces, isFromMarkdown }: Draft): Warning[] {
  if (isFromMarkdown) return [];
  const [text, html] = ["text", "html"].map((kind) => surfaces.find((surface) => surface.kind === kind)?.text);
  if (text === undefined || html === undefined || text === html) return [];
  const [textLines, htmlLines] = [text.split("\n"), html.split("\n")];
  const differs =
    unsharedShare(text, linesMissingFrom(textLines, htmlLines), html) > 1 - LEAST_SHARED ||
    unsharedShare(html, linesMissingFrom(htmlLines, textLines), text) > 1 - LEAST_SHARED;
  if (!differs) return [];
  return [
    {
      code: "PARTS_DIFFER",
      message: "The text part and the HTML part say different things.",
      fix: "Make both from the same source.",
    },
  ];
}
