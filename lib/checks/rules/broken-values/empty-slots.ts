import { GREETINGS, greetingFrom, SALUTATIONS } from "@/lib/checks/rules/greetings";
import { restOfSentence, sentenceBefore } from "@/lib/checks/scan/context";
import { isPointedOut, unlessPointedOut, unlessQuoted } from "@/lib/checks/scan/mention";
import { SHAPE } from "@/lib/checks/scan/cues";
import { anyOf, either, list, type Sign } from "@/lib/checks/scan/sign";

/** French puts a space before "!" and ":", so there only a comma or a full stop shows a gap. */
const FRENCH = list("Bonjour Bonsoir Salut Merci Bienvenue");
const LEAD_INS = list("on by at until for from to of is are was in with your about");

export const EMPTY_SLOTS: Sign[] = [
  {
    name: "a greeting with no name",
    cues: GREETINGS,
    pattern: either(
      "im",
      String.raw`${greetingFrom(GREETINGS)}(?: {1,4}[,，、]|, {0,4}[,!](?!\w)|,? {1,4}\.(?![.\w]))`,
      String.raw`${greetingFrom(GREETINGS.filter((word) => !FRENCH.includes(word)))} {1,4}[!:！](?![)(\w-])`,
      String.raw`^${greetingFrom(SALUTATIONS)}[,:]$`,
      String.raw`${greetingFrom(GREETINGS)},? (?:""|''|\[\]|\{\}|\(\))`,
    ),
    weigh: unlessQuoted,
  },
  {
    name: "a greeting with no name",
    cues: list("N/A unknown, unknown! FNU blank) blank, missing) missing, (a -, -! 0! hi·0 hello·0 dear·0 hey·0"),
    pattern: new RegExp(
      String.raw`${greetingFrom(GREETINGS)},? (?:N\/A|n\/a|Unknown|UNKNOWN|unknown|FNU|\(?(?:blank|missing)\)?|-|0)(?=[,!])|\b(?:Estimad|Querid|Prezad|Car)o(?:\/a|\(a\)) {1,4}[,:]`,
    ),
  },
  {
    name: "a greeting to something that is no name",
    cues: GREETINGS,
    pattern: new RegExp(
      String.raw`${greetingFrom(GREETINGS)},? (?<leak>(?:[A-Z]\w{2,30}\.){1,5}[A-Z][a-z]\w{1,30}|\(['"][^\n)]{1,40},\)|\\"[^\n"]{1,40}\\")(?=[,!])`,
    ),
    weigh: (match) => (/^(?:Mrs|Prof|Mme|Sra)\./.test(match.value) ? "pass" : "block"),
  },
  {
    name: "an empty list in place of a value",
    cues: ["[]", "{}"],
    pattern: /(?<=[a-z]: )(?:\[\]|\{\})(?=\.?$)|(?<=\b[Yy]ou have )(?:\[\]|\{\})/m,
    weigh: unlessPointedOut,
  },
  { name: "a greeting with no name", cues: ["様", "님"], pattern: /^ {0,2}(?:様|님)(?=[\s、,]|$)/m },
  {
    name: "a gap where a value should be",
    cues: [SHAPE.looseStop, ...list(`$ € £ #. #, #has #is #was by% of% saved% get% to% "" “”`)],
    pattern: either(
      "m",
      String.raw`(?<=[a-z] )${anyOf(LEAD_INS)} {1,3}[.,!](?=\s|$)(?! ?\.)`,
      /(?<=[a-z:] )[$€£](?:[.,](?=\s|$)|$)|(?<=\b(?:of|is|for|you|paid|saved?) )[$€£] (?=[a-z])/,
      /\b(?:[Oo]rder|[Ii]nvoice|[Tt]icket|[Ii]ssue|[Bb]ooking) #(?:[.,](?=\s|$)| {1,2}(?:has|is|was)\b)/,
      /\b(?:by|of|saved|get|to) {1,2}%(?= off\b|[.,]| this| last)/,
      /(?<=[a-z] )(?:""|“”)(?= [a-z]|\.)|(?<=[a-z]), [,!](?=\s|$)/,
    ),
    weigh: (match) => {
      const isSymbolNamed =
        /[!$] ?$/.test(match.value) &&
        !/\b(?:you|your|welcome|thanks?|we|our|total|price|amount)\b/i.test(restOfSentence(match));
      return isSymbolNamed || isPointedOut(match)
        ? "pass"
        : match.value === ", ," && !/\byour?\b|:/i.test(sentenceBefore(match))
          ? "warn"
          : "block";
    },
  },
  {
    name: "a gap where a value should be",
    cues: list(
      "have·new have·unread have·items have·days in·days your·has your·is order·has of·items of·received of·is of·has of·was for·at on·at at·is on·is for·is for·has on·has at·has order·is earned·points saved·hours in-",
    ),
    pattern:
      /\b(?:have {2,3}(?:new|unread|items|days)|in {2,3}days|[Yy]our (?:order)? {1,2}(?<= {2})(?:has|is)|earned {2,3}points|of {2,3}(?:items|received|is|has|was)|(?:for|on|at) {2,3}(?:at|is|has)|saved {2,3}hours|in -\d+ (?:days?|hours?))\b|\b(?:expires|ends|renews) in days\./,
  },
];
