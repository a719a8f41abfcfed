import { lineBefore } from "@/lib/rules/scan/context";
import { unlessPointedOut } from "@/lib/rules/scan/mention";
import { either, type Sign } from "@/lib/rules/scan/sign";

const name = "a missing value";

/** Marks of a missing value that are no words: joined to other text, in an address, or in a program's own notation. */
export const MISSING_VALUES: Sign[] = [
  {
    id: "joined-missing-value",
    name,
    examples: { leak: "See invoice-undefined.pdf", lookalike: "The scope is still undefined." },
    pattern:
      /\b(?:undefined){2,}|\bnullnull|\bNaNNaN|\bNoneNone|\bNaN(?:px|th|[dhmskKMx])\b|\b(?:undefined|null|NaN|None)(?:-(?:undefined|NaN|day|month|year|minute)\b|\.(?:pdf|csv|png|jpe?g|xlsx|docx|ics)\b|@)|(?<=[A-Z]{2}-|\d[-_]|[a-z]_)(?:undefined|NaN|null|None)(?=\.[a-z]{3,4}\b)|(?<=\b[A-Z]{2,5}-|\d-)(?:undefined|NaN|null|None)\b/,
    weigh: unlessPointedOut,
  },
  {
    id: "unit-of-nothing",
    name,
    examples: { leak: "High: N/A°", lookalike: "Discount: N/A" },
    pattern: /\bN\/A(?:[°℃℉%]| ?(?:mph|km\/h)\b)|[$€£¥]N\/A\b/,
    weigh: unlessPointedOut,
  },
  {
    id: "missing-value-in-url",
    name: "a missing value in its address",
    examples: { leak: "https://labs.example/orders/undefined", lookalike: "https://labs.example/wiki/NaN" },
    within: "urls",
    pattern:
      /(?:^|[/=:@_])(?<leak>undefined|null|None|nil|NaN|(?:\[|%5B)object(?:%20|[ +])\w+(?:\]|%5D)|(?:<|%3C)(?:no(?:%20| )value|nil)(?:>|%3E))(?=$|[/?&#\s]|\.(?:png|jpe?g|gif|webp|pdf)\b)/,
    weigh: (match) =>
      /(?:\/(?:wiki|docs?|[Rr]eference|Glossary|api|library|dev|blob|tree|std|tags?|crates?|package)\/|github\.com\/)/.test(
        lineBefore(match),
      )
        ? "pass"
        : "block",
  },
  {
    id: "missing-value-mark",
    name,
    examples: { leak: "Renews: Invalid Date", lookalike: "We reject an invalid date of birth." },
    pattern: either(
      "",
      /<(?:no value|nil|null|undefined|NA|[Nn]one|empty|missing|unknown|invalid [\w.]+ ?\w*)>|(?<!\w)[([](?:null|undefined|nil)[)\]]/,
      /\bInvalid (?:Date(?:Time)?|Duration|Interval|time value)\b|(?<=[\w:,(–—-] ?)Invalid date\b|^Invalid date$/,
      /#(?:N\/A\b|(?:REF|VALUE|DIV\/0|NUM|NULL|ERROR|SPILL|CALC)!|NAME\?)|\bErr:5\d\d\b/,
      /%!\w?\([^)\n]{1,100}\)|\bZgotmplZ\b|\bSystem\.DBNull\b|\bNA_(?:character|real|integer)_|\bPydanticUndefined\b|(?<= )\\N(?=[\s,.])/,
    ),
    weigh: unlessPointedOut,
  },
];
