import type { Conclusion, Contradiction } from "@/lib/incident/analysis";
import { spellCitation, spellOverreach } from "@/lib/incident/wording";

/** A hypothesis may go beyond its quote. A conclusion that is called supported may not. */
export function contradictionsOfConclusions(conclusions: Conclusion[]): Contradiction[] {
  return conclusions.flatMap((each, index): Contradiction[] => {
    const field = (key: string): string => `claims[${index}].${key}`;
    if (each.sourcing === "misquoted") {
      const message = `Conclusion ${index + 1} quotes “${each.quote}”, which is not in ${spellCitation(each)}.`;
      return [{ kind: "misquote", fields: [field("quote"), field("exhibit")], message }];
    }
    const overreach = each.writtenStanding === "supported" && spellOverreach(each);
    if (!overreach) return [];
    const message = `Conclusion ${index + 1} says “${each.conclusion}” Beside its quote, it ${overreach}.`;
    return [{ kind: "qualifier", fields: [field("conclusion"), field("quote")], message }];
  });
}
