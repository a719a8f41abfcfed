import type { Range, Surface } from "@/lib/artifact/draft";
import type { Category } from "@/lib/verdict/finding";

/** A span of a surface that a clause forbids, before exceptions are applied and repeats are grouped. */
export interface Leak extends Range {
  surface: Surface;
  clause: "forbid.categories" | "forbid.terms" | "forbid.patterns";
  category?: Category;
  /** What was found, as in "The subject has a stack trace". */
  name: string;
  fix: string;
  weight: "block" | "warn";
  isSecret?: boolean;
}

export function textOf({ surface, start, end }: Leak): string {
  return surface.text.slice(start, end);
}

export function overlaps(a: Range, b: Range): boolean {
  return a.start < b.end && b.start < a.end;
}
