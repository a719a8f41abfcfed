import { isDiscussed, lineBefore, restOfSentence, unlessDiscussed } from "@/lib/checks/scan/context";
import { either, list, type Sign } from "@/lib/checks/scan/sign";

const ABOUT_THE_PAST =
  /\b(?:unix|epoch|born|founded|began|started|since|history|took effect|came into|was|were|signed|midnight|counts?)\b/i;

export const BAD_FORMATTING: Sign[] = [
  {
    name: "the date that a program prints for none",
    cues: list("0000- /0000 .0000 ,0000 Jan January Dec December -0000 00/ 0/ 00. 0."),
    pattern: either(
      "",
      /\b(?:1970-01-01|1969-12-31|0001-01-01|0000-00-00|1899-12-30)(?!\d)/,
      /(?<![\d.])(?:0?1[/.]0?1[/.](?:1970|0001)|12\/31\/1969|31\/12\/1969|00\/00\/0000)\b/,
      /\b(?:Jan(?:uary|\.)? 0?1(?:st)?,? (?:1970|0001)|0?1(?:st)? Jan(?:uary)?,? (?:1970|0001)|Dec(?:ember)? 31(?:st)?,? 1969|November 30, -0001)\b/,
    ),
    weigh: (match) =>
      ABOUT_THE_PAST.test(restOfSentence(match)) && !/\byour?\b/i.test(restOfSentence(match))
        ? "pass"
        : unlessDiscussed(match),
  },
  {
    name: "a timestamp in place of a date",
    cues: ["0".repeat(10), "0".repeat(13)],
    pattern:
      /(?<=\b(?:(?:expires|ends|renews|starts|arrives|due|scheduled)(?: on| at| for)?|[Dd]ate:|until) )1[5-9]\d{8}(?:\d{3})?\b/,
  },
  {
    name: "a figure that no calculation should give",
    cues: ["∞", "e+", "e-"],
    pattern: /[$€£]-?∞|∞ ?%|(?:[$€£]|\b(?:[Pp]rice|[Tt]otal|[Aa]mount): )\d(?:\.\d{1,16})?e[+-]\d{1,3}\b/,
    weigh: unlessDiscussed,
  },
  {
    name: "HTML shown as text",
    cues: list("</p </div </td </h </li </strong <br <a DOCTYPE"),
    pattern:
      /<(?<tag>p|div|td|h[1-6]|li|strong|a)(?: [^<>\n]{1,200})?>[^\n]{1,400}?<\/\k<tag>>|(?<=[\w.,!])<br ?\/?>|<!DOCTYPE html/,
    weigh: (match) =>
      match.surface === "attachment" || isDiscussed(match)
        ? "pass"
        : /(?:^|: )$/.test(lineBefore(match))
          ? "block"
          : "warn",
  },
  {
    name: "a number that was never rounded",
    cues: Array.from({ length: 9 }, (_, extra) => `.${"0".repeat(10 + extra)}`),
    pattern:
      /[$€£]\d[\d,]{0,15}\.\d{10,18}|(?<![\d.])\d{1,12}\.(?:\d{0,6}(?:0{8,}|9{8,})\d{1,2}(?!\d)|\d{12,18}(?= ?%))/,
    weigh: (match) =>
      isDiscussed(match) || /float|0\.1|binary|precision/i.test(restOfSentence(match)) ? "pass" : "block",
  },
  {
    name: "text in the wrong character set",
    cues: list("€ \ufffd © ¨ ¼ ¶ ¤ ± ³ ¡ § £ ¿ ðŸ Ÿ"),
    pattern: /â€[™œ˜¦¢”“\u009d]?|Ã[©¨¼¶¤±³¡§£]|Â[£©]|ðŸ|ï¿½|\ufffd+/,
    weigh: (match) =>
      match.value === "\ufffd" &&
      !/\p{L}\ufffd\p{L}/u.test(match.paragraph.slice(Math.max(0, match.start - 1), match.end + 1))
        ? "warn"
        : unlessDiscussed(match),
  },
  {
    name: "an escape that was never decoded",
    cues: list("&amp &# &quot &nbsp &lt &gt &apos &rsquo &mdash \\ =E =C =?"),
    pattern: either(
      "",
      /&(?:amp|quot|nbsp|lt|gt|apos|rsquo|mdash|#\d{2,5}|#x[0-9a-fA-F]{2,4});/,
      /(?:\\r)?\\n(?:\\r)?\\n|(?<=[.,!?:])\\n(?=[A-Z-])|\\u[0-9a-fA-F]{4}|(?:\\x[0-9a-f]{2}){2,}/,
      /=E2=80=[0-9A-F]{2}|=C[23]=[AB][0-9A-F]|=\?(?:utf|UTF)-8\?[BQbq]\?/,
    ),
    weigh: (match) =>
      match.surface === "attachment" || match.surface === "header"
        ? "pass"
        : match.value.startsWith("&") &&
            match.surface !== "subject" &&
            !/&(?:#\w+|apos|rsquo);[a-z]/.test(match.paragraph.slice(match.start, match.end + 1))
          ? isDiscussed(match)
            ? "pass"
            : "warn"
          : unlessDiscussed(match),
  },
];
