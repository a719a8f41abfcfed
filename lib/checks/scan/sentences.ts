import type { Range } from "@/lib/artifact/draft";

const SENTENCE = /[^\s](?:[^.!?\n]|[.!?](?!\s|$)|\n(?=[a-z])){0,400}[.!?]?/g;

/** A sign's pattern for whole sentences in which every one of the expressions matches. */
export function sentencesWith(...required: RegExp[]): (paragraph: string) => Range[] {
  return (paragraph) => {
    if (!required.every((expression) => expression.test(paragraph))) return [];
    const ranges: Range[] = [];
    for (const { 0: sentence, index } of paragraph.matchAll(SENTENCE)) {
      if (required.every((expression) => expression.test(sentence)))
        ranges.push({ start: index, end: index + sentence.length });
    }
    return ranges;
  };
}
