import { oncePerObject } from "@/lib/base/once-per-object";
import type { Range, Reading } from "@/lib/message/draft";

export interface Outline {
  /** The headings that have no text before the next. */
  blank: Range[];
  /** How each heading opens in the HTML, such as "<h2". Where there are as many as `headings`, they line up. */
  levels: string[];
  /** The headings that a lesser one follows, if `levels` line up. */
  parents: Set<Range>;
}

export const outlineOf = oncePerObject(({ body, headings, html }: Reading): Outline => {
  const blank = headings.filter(({ end }, at) => !/\S/.test(body.text.slice(end, headings[at + 1]?.start)));
  // Most emails have no blank heading, and then nothing asks about the rest.
  const levels = (blank.length > 0 && html?.match(/<h[1-6]\b/gi)) || [];
  return { blank, levels, parents: new Set(headings.filter((_, at) => (levels[at + 1] ?? "") > (levels[at] ?? ""))) };
});
