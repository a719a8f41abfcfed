import colors from "picocolors";
import type { Analysis } from "@/lib/incident/analysis";
import { outlineOf, type Item, type Section } from "@/lib/incident/write-up/outline";
import { plain } from "./output";

const PAINTS: Record<string, ((text: string) => string) | undefined> = {
  MATCH: colors.green,
  PROVEN: colors.green,
  MISMATCH: colors.red,
  FAILED: colors.red,
  STALE: colors.yellow,
  UNKNOWN: colors.dim,
};
const WIDEST_COLUMN = 32;
const GAP = "  ";

const oneLine = (text: string): string => plain(text.replace(/\s+/g, " "));

function formatItem({ lead, text, note }: Item): string {
  return `${lead ? `${colors.bold(oneLine(lead))} ` : ""}${oneLine(text)}${note ? colors.dim(` [${note}]`) : ""}`;
}

/** Columns line up as far as the first wide one. Any after it go on lines of their own. */
function formatTable(columns: string[], rows: string[][]): string[] {
  const widths = columns.map((column, index) =>
    Math.max(column.length, ...rows.map((cells) => cells[index]?.length ?? 0)),
  );
  const inLine = widths.findIndex((width) => width > WIDEST_COLUMN) + 1 || columns.length;
  const indent = " ".repeat(widths.slice(0, inLine - 1).reduce((total, width) => total + width + GAP.length, 0));
  const line = (cells: string[]): string =>
    cells
      .slice(0, inLine)
      .map((cell, index) => (PAINTS[cell] ?? String)(oneLine(cell).padEnd(widths[index] ?? 0)))
      .join(GAP)
      .trimEnd();
  const below = (cells: string[]): string[] =>
    cells.slice(inLine).map((cell, index) => colors.dim(`${indent}${columns[inLine + index]}: ${oneLine(cell)}`));
  return [colors.dim(line(columns)), ...rows.flatMap((cells) => [line(cells), ...below(cells)])];
}

function formatSection(section: Section): string {
  const lines =
    "items" in section
      ? section.items.map((item) => `- ${formatItem(item)}`)
      : formatTable(section.columns, section.rows);
  return [colors.bold(colors.underline(section.heading)), ...lines.map((line) => `  ${line}`)].join("\n");
}

export function formatAnalysis(analysis: Analysis): string {
  const { title, opening, sections, notes } = outlineOf(analysis);
  const footnotes = notes.map((note, index) => `${colors.dim(`[${index + 1}]`)} ${oneLine(note)}`).join("\n");
  return `${[colors.bold(oneLine(title)), ...opening.map(formatItem), ...sections.map(formatSection), footnotes].join("\n\n").trimEnd()}\n`;
}
