import { GREETINGS, greetingFrom } from "@/lib/checks/rules/greetings";
import {
  isDiscussed,
  isInChangelog,
  isQuotedInProse,
  isWholeLine,
  lineAfter,
  lineBefore,
  standsAlone,
  unlessDiscussed,
} from "@/lib/checks/scan/context";
import { alwaysWarn, anyOf, either, list, wording, type Match, type Sign, type Weight } from "@/lib/checks/scan/sign";
import { isFieldNoun, namesField, wordsOf } from "./fields";

const name = "a blank that was never filled in";

/** First words that address whoever was to fill the blank. */
const PROMPTS = new Set(
  list(`
    your insert enter add include mention describe specify paste put fill replace choose recipient recipients placeholder
    personalize personalized personalised specific relevant briefly ihr ihre dein deine votre vos insérer insérez tu su insertar inserte seu sua inserir tuo inserisci uw jouw ваше ваш вставьте
  `),
);
const LAST_PROMPTS = new Set(list("here einfügen eintragen ici aquí aqui placeholder tbd"));
const EDITORIAL = new Set(
  list(
    "the a an his her their its our my this that in on at of to for with and see read view click via by from no new editor more full watch get visit open download image photo",
  ),
);
const AFTER_GREETING = new RegExp(`${greetingFrom(GREETINGS)},? $`, "i");

/** Nouns that also label a link or a post: [link], [event], [code]. */
const ALSO_A_LABEL = new Set(
  list(
    "link code event text summary details info information feature product website content data team business offer service email post user lead point contact plan",
  ),
);

function weighBracketed(match: Match): Weight {
  const words = wordsOf(match.value);
  const [first = "", last = ""] = [words[0], words.at(-1)];
  const [before, after] = [lineBefore(match), lineAfter(match)];
  const isMarkup =
    /^(?:\(\S|\[|: ?(?:http|\/))/.test(after) || /[\w\]#!]$/.test(before) || /@|:\/\/|^.\^/.test(match.value);
  if (isMarkup || isInChangelog(match)) return "pass";
  if (AFTER_GREETING.test(before) || /^.(?:X{1,4}|TB[DAC]|TK|N)[%\]>]/.test(match.value))
    return words.length > 0 && !/^.[xX].$/.test(match.value + (before.trim() ? "!" : "")) ? "block" : "pass";
  if (PROMPTS.has(first) && (words.length > 1 || first === "placeholder" || first === "recipient"))
    return /^.add to /i.test(match.value) ? "pass" : "block";
  if (EDITORIAL.has(first)) return "pass";
  if (LAST_PROMPTS.has(last) && words.length > 1) return "block";
  const isTag =
    before.trim() === "" && after.trim() !== "" && words.length <= 2 && last !== "name" && /^ [A-Z\d]/.test(after);
  if (isTag || words.length > 6 || isQuotedInProse(match)) return "pass";
  if (words.length === 1) {
    if (!isFieldNoun(first)) return "pass";
    return !ALSO_A_LABEL.has(first) ||
      /^.[A-Z]{3}/.test(match.value) ||
      /(?:\b(?:at|to|our|your|the|of|for|with|about)|:) $/.test(before)
      ? "block"
      : "warn";
  }
  const isIdentifier = /^.\w+_\w+.$/.test(match.value);
  const isOfForm = isFieldNoun(first) && /^(?:of|to|de|du|del|des|der|da|do)$/.test(words[1] ?? "");
  return isIdentifier || isOfForm || isFieldNoun(last) || words.includes("name") ? "block" : "pass";
}

const OWNERS =
  "first|last|full|given|customer|client|company|recipient|sender|user|contact|product|business|brand|prospect|lead|your";

export const BLANKS: Sign[] = [
  {
    name,
    cues: ["[", "【", "［"],
    within: "both",
    pattern: /[[【［][^\s[\]【】][^[\]【】\n]{0,120}[\]】］]/,
    weigh: weighBracketed,
  },
  {
    name,
    cues: ["<"],
    within: "both",
    pattern: /(?<![\w<:])<[A-Za-zÀ-ӿ][^<>=/@\n]{1,60}>(?!>)/,
    weigh: (match) => {
      const isElement =
        /^<(?:title|body|code|link|time|address|details|summary|data|text|content)>$/.test(match.value) &&
        !/:\s$/.test(lineBefore(match));
      return isElement || match.value === "<no value>" || isDiscussed(match) ? "pass" : weighBracketed(match);
    },
  },
  {
    name,
    cues: list("here insert your"),
    pattern: wording(
      /\((?:insert|your) [\w' ]{0,40}(?:name|here|date|link|url|number|details)\)/,
      /\b(?:insert|add|enter|put|type|paste|write) (?:your |the |a |an )?(?:[\w-]+ ){0,3}(?:text|content|copy|headline|title|subject line|name|logo|image|link|summary|tagline|description|cta|intro|paragraph) here\b/,
      /\b(?:[\w-]+ ){0,2}(?:text|content|copy|headline|heading|title|subject(?: line)?|name|logo|image|link|summary|tagline|description|preheader|message|intro|cta) goes here\b/,
      /\byour (?:[\w-]+ )?(?:text|content|headline|title|name|logo|company|tagline|subject(?: line)?) here\b/,
    ),
    weigh: (match) =>
      /^\(|goes here|^insert/i.test(match.value) ? unlessDiscussed(match) : standsAlone(match) ? "block" : "pass",
  },
  {
    name,
    cues: list(
      "_ FNAME LNAME FIRSTNAME LASTNAME your- -here yourdomain yourcompany yourwebsite yoursite CHANGEME REPLACEME",
    ),
    within: "both",
    pattern: either(
      "",
      /\b(?:YOUR|INSERT|ENTER|REPLACE|PLACEHOLDER)_[A-Z_]{2,40}\b|\b[A-Z_]{2,40}_(?:HERE|PLACEHOLDER)\b|\b(?:CHANGE_?ME|REPLACEME|[FL]NAME|(?:FIRST|LAST)NAME)\b(?![=|])/,
      String.raw`\b(?:${OWNERS.toUpperCase()})_NAME\b(?![=|])|\b(?:UNSUBSCRIBE|CTA|ARTICLE|LINK)_(?:URL|LINK)\b(?!=)`,
      /\b(?:your|insert)[_-][a-z_-]{0,30}(?:link|url|id|key|token|name)[_-]here\b|(?<=\/\/|\/\/www\.|@)your-?(?:domain|company|website|site)\.\w+/,
    ),
    weigh: (match) => (/[{|%[<$]\s?$/.test(lineBefore(match)) ? "pass" : unlessDiscussed(match)),
  },
  {
    name,
    cues: list("name firstname fname lastname username NAME __ xxx xx XXXX"),
    pattern: new RegExp(
      String.raw`${greetingFrom(GREETINGS)},? (?<leak>@?(?:(?:${OWNERS})[ _.-]?){1,2}name|f?name|_{3,40}|x{3,8})(?= ?[,!:.\n]|$)`,
      "i",
    ),
    weigh: (match) => (isQuotedInProse(match) ? "pass" : "block"),
  },
  {
    name,
    cues: list("your·name company·name sender·name your·company"),
    pattern: /^(?:Your (?:Company )?Name|Your Company|Company Name|Sender Name)$/m,
    weigh: (match) =>
      match.surface === "senderName" || /,\n$/.test(match.paragraph.slice(0, match.start).slice(-2))
        ? "block"
        : isWholeLine(match)
          ? "warn"
          : "pass",
  },
  {
    name: "a stand-in for a figure",
    cues: list("XX XXX $X €X £X X% DD YYYY"),
    pattern:
      /[$€£]X{1,3}(?:[.,]X{2,3}){0,3}(?!\w)|(?<![\w*])XX(?:\.X{1,2})?%|\bX% (?:off|more|faster)|\b(?:on|by|until) (?:XX\/XX(?:\/X{2,4})?|(?:MM\/DD|DD\/MM)\/YYYY|YYYY-MM-DD)|\b(?:Month|[A-Z][a-z]{2,8}) (?:XX|DD), (?:20[\dX]{2}|YYYY)|\(?\bXXX\)?[ -]XXX-XXXX\b/,
    weigh: unlessDiscussed,
  },
  { name, cues: ["TBD"], pattern: /\bTBD\b/, weigh: alwaysWarn },
  {
    name: "a field's name in place of its value",
    cues: list("_ first·name"),
    pattern: new RegExp(
      String.raw`(?<![\w{[<%$|.=/-])(?:${anyOf(list("user customer contact recipient subscriber lead order"))}\.[a-z]+_[a-z_]+|(?:first|last|company|customer)_name)(?![\w}\]>%|=(]|\.\w)`,
    ),
    weigh: (match) => (namesField(match.value) && standsAlone(match) && !isDiscussed(match) ? "block" : "pass"),
  },
];
