import { lineBefore } from "@/lib/checks/scan/context";
import { unlessPointedOut } from "@/lib/checks/scan/mention";
import { either, list, type Sign } from "@/lib/checks/scan/sign";

const name = "a missing value";

/** Marks of a missing value that are no words: joined to other text, in an address, or in a program's own notation. */
export const MISSING_VALUES: Sign[] = [
  {
    name,
    cues: [
      "undefined",
      "NaN",
      "null",
      "None",
      "NaNNaN",
      "NaNpx",
      "NaNth",
      ..."dhmskx".split("").map((unit) => `NaN${unit}`),
      "undefinedundefined",
      "nullnull",
    ],
    pattern:
      /\b(?:undefined){2,}|\bnullnull|\bNaNNaN|\bNoneNone|\bNaN(?:px|th|[dhmskKMx])\b|\b(?:undefined|null|NaN|None)(?:-(?:undefined|NaN|day|month|year|minute)\b|\.(?:pdf|csv|png|jpe?g|xlsx|docx|ics)\b|@)|(?<=[A-Z]{2}-|\d[-_]|[a-z]_)(?:undefined|NaN|null|None)(?=\.[a-z]{3,4}\b)|(?<=\b[A-Z]{2,5}-|\d-)(?:undefined|NaN|null|None)\b/,
    weigh: unlessPointedOut,
  },
  {
    name: "a missing value in its address",
    cues: list("undefined null None nil NaN object no·value 00value Bobject %0C"),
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
    name,
    cues: list(
      "no·value <nil <null [nil Pydantic (null [null [undefined <undefined (undefined <NA <none (nil <empty <missing <unknown invalid #N #REF #VALUE #DIV #NAME #NUM #NULL #ERROR #SPILL #CALC %! Err: undefined. DBNull ZgotmplZ NA_ :undefined \\N",
    ),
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
