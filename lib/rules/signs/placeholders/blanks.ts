import { GREETINGS, greetingFrom } from "@/lib/rules/signs/greetings";
import { isWholeLine, lineAfter, lineBefore, restOfSentence, standsAlone } from "@/lib/rules/scan/context";
import { isInChangelog, isPointedOut, isQuotedInProse, unlessPointedOut } from "@/lib/rules/scan/mention";
import { alwaysWarn, anyOf, either, list, wording, type Match, type Sign, type Weight } from "@/lib/rules/scan/sign";
import { isFieldNoun, namesField, wordsOf } from "./fields";

const name = "a blank that was never filled in";

/** First words that address whoever was to fill the blank. */
const PROMPTS = new Set(
  list(`
    your insert enter add include mention describe specify paste put fill replace choose delete recipient recipients placeholder
    personalize personalized personalised specific relevant briefly ihr ihre dein deine votre vos insérer insérez tu su insertar inserte seu sua inserir tuo inserisci uw jouw ваше ваш вставьте
  `),
);
const LAST_PROMPTS = new Set(list("here einfügen eintragen ici aquí aqui placeholder"));
const EDITORIAL = new Set(
  list(
    "the a an his her their its our my this that in on at of to for with and see read view click via by from no new editor more full watch get visit open download image photo",
  ),
);
const AFTER_GREETING = new RegExp(`${greetingFrom(GREETINGS)},? $`, "i");

/** Nouns that also label a link or a post: [link], [event], [code]. */
const ALSO_A_LABEL = new Set(
  list(
    "preheader link code event text summary details info information feature product website content data team business offer service email post user lead point contact plan id",
  ),
);
const NAMES_SOMEBODY = new Set(list("name company brand organization organisation sender customer client"));
const INVITATIONS = new Set(list("click read see more available sign register watch listen apply"));

/** Markdown, an index, a footnote, an address or a command's argument. */
function isNotation(match: Match): boolean {
  return (
    /^(?:\(\S|\[|: ?(?:http|\/))/.test(lineAfter(match)) ||
    /(?:[\w\]#!]|(?:^| )--[\w-]+ )$/.test(lineBefore(match)) ||
    /@|:\/\/|\w#\d+.$|(?: at |\(at\) )[\w-]+(?:\.| .?dot)|^.(?:\^|\.\.|(?:at|dot).$|object \w+\]|source code\]|[\w.-]+\.(?:com|org|net|io|gov|edu)[\]>]|\w+: see )/.test(
      match.value,
    )
  );
}

/** A ticket's or an order's number, as in [support-41], has been filled in. A template counts its blanks from 1. */
const isReference = ({ value }: Match): boolean => /(?:#|\w-)(?:[4-9]|\d{2,})[\]>]$/.test(value);

/** A tag on a title, as in "[Event] Spring meetup". */
function isTag(match: Match): boolean {
  if (match.surface === "senderName") return false;
  return /(?:^\s*|\] |- )$/.test(lineBefore(match)) && /^ ?(?::| [A-Z\d[])/.test(lineAfter(match));
}

/** Chinese and Japanese label a title so, with no space after it. Before an honorific it stands for a name. */
function labelsTitle(match: Match): boolean {
  const opensLine = match.value.startsWith("【") && !/\p{L}/u.test(lineBefore(match));
  return opensLine && /^ ?(?![様殿さ先女您你のはが的])\p{L}.{7}/u.test(lineAfter(match));
}

/** It tells whoever holds the pen what to write. */
function isInstruction({ value }: Match, words: string[]): boolean {
  const [first = "", last = ""] = [words[0], words.at(-1)];
  if (/^.(?:placeholder|recipient|call[ -]to[ -]action|CTA)\b/i.test(value)) return true;
  if (words.length < 2 || /^.add to /i.test(value)) return false;
  return PROMPTS.has(first) || (LAST_PROMPTS.has(last) && !INVITATIONS.has(first));
}

/** What editors put in brackets, and labels of links. */
const ASIDES = new Set(
  list(
    "sic you me us them him it pdf video audio slides paper source free paywall paywalled sponsored ad redacted censored update updated edit laughs emphasis citation now very almost not un re",
  ),
);

/** It fills a noun's place in a sentence to the reader, as in "I saw your talk at [conference]". */
function standsForNoun(match: Match, words: string[]): boolean {
  const followsLeadIn = /\b(?:at|on|in|of|for|with|about|to|from|like|our|your|as an?) $|[a-z]: $/.test(
    lineBefore(match),
  );
  const isToReader = /\b(?:you|your|congrats|congratulations|schedule|book)\b/i.test(restOfSentence(match));
  return followsLeadIn && isToReader && words.length > 0 && !ASIDES.has(words[0] ?? "");
}

function weighOneWord(match: Match, word: string): Weight {
  if (!isFieldNoun(word)) return "pass";
  const isInSentence = /(?:\b(?:at|to|our|your|the|of|for|with|about|code|use|using)|:) $/i.test(lineBefore(match));
  return !ALSO_A_LABEL.has(word) ||
    isInSentence ||
    /^.(?:LINK|CODE|PRODUCT|EMAIL|TEXT|SUMMARY|CONTENT|EVENT|WEBSITE|OFFER|PREHEADER)/.test(match.value)
    ? "block"
    : "warn";
}

function weighBracketed(match: Match): Weight {
  const words = wordsOf(match.value);
  const [first = "", second = "", last = ""] = [words[0], words[1], words.at(-1)];
  if (isNotation(match) || isInChangelog(match) || (isReference(match) && !isInstruction(match, words))) return "pass";
  const isUnknown =
    /^.(?:X{1,4}|TB[DAC]|N)[%\]>]/.test(match.value) &&
    !/^\W*\[X\] /.test(lineBefore(match) + match.value + lineAfter(match));
  if (isUnknown || isInstruction(match, words) || (words.length > 0 && AFTER_GREETING.test(lineBefore(match))))
    return "block";
  if (last === "tbd") return "warn";
  if (labelsTitle(match)) return "pass";
  if (words.length > 6 || isQuotedInProse(match) || (isTag(match) && !NAMES_SOMEBODY.has(last))) return "pass";
  if (EDITORIAL.has(first)) return first === "their" && isFieldNoun(last) ? "block" : "pass";
  if (
    standsForNoun(match, words) ||
    (match.surface === "link" && /^(?:mailto:|https?:\/\/)?$/.test(lineBefore(match)) && words.length > 0)
  )
    return "block";
  if (words.length === 1) return weighOneWord(match, first);
  const isIdentifier = /^.\w+_\w+.$/.test(match.value) && !/^(?:[a-z][\w-]*: .*)?$/.test(lineBefore(match));
  const isOfForm = isFieldNoun(first) && /^(?:of|to|de|du|del|des|der|da|do)$/.test(second);
  return isIdentifier || isOfForm || isFieldNoun(last) || words.includes("name") ? "block" : "pass";
}

const OWNERS =
  "first|last|full|given|customer|client|company|recipient|sender|user|contact|product|business|brand|prospect|lead|your";

export const BLANKS: Sign[] = [
  {
    id: "square-blank",
    name,
    examples: { leak: "Best wishes, [Your Name]", lookalike: "He said that it [sic] was fine." },
    within: "both",
    pattern: /[[【［][^\s[\]【】][^[\]【】\n]{0,120}[\]】］]/,
    weigh: weighBracketed,
  },
  {
    id: "angle-blank",
    name,
    examples: { leak: "Welcome to <Company Name>.", lookalike: "Each page needs a <title> of its own." },
    within: "both",
    pattern: /(?<![\w<:])<[A-Za-zÀ-ӿ][^<>=/@\n]{1,60}>(?!>)/,
    weigh: (match) => {
      const isElement =
        /^<(?:title|body|code|link|time|address|details|summary|data|text|content|unsubscribe|preheader)>$/.test(
          match.value,
        ) && !/:\s$/.test(lineBefore(match));
      const isClosed = lineAfter(match).includes(`</${match.value.slice(1)}`);
      return isElement || isClosed || match.value === "<no value>" || isPointedOut(match)
        ? "pass"
        : weighBracketed(match);
    },
  },
  {
    id: "insert-here",
    name,
    examples: { leak: "Read more (insert link).", lookalike: "Add your voice here." },
    pattern: wording(
      /\((?:insert [^()\n]{2,60}|(?:your|add) [\w' ]{0,40}(?:name|here))\)/,
      /\b(?:insert|add|put|paste) (?:[\w'/-]+ ){1,6}here\b/,
    ),
    weigh: (match) => {
      const isOrder = /^(?:\(|insert|[A-Z ]+$)/.test(match.value) || /^Insert/.test(match.value);
      const isForContent = namesField(match.value) && !/\b(?:your|them|it)\b/i.test(match.value) && standsAlone(match);
      return (isOrder || isForContent) && !/eye ?roll|joke|sigh|groan|laugh|pun\b/i.test(match.value)
        ? unlessPointedOut(match)
        : "pass";
    },
  },
  {
    id: "capital-blank",
    name,
    examples: { leak: "Sign in with YOUR_API_KEY.", lookalike: "YOUR ORDER HAS SHIPPED" },
    within: "both",
    pattern: either(
      "",
      /\b(?:YOUR|INSERT|ENTER|REPLACE|PLACEHOLDER)_[A-Z_]{2,40}\b|\b[A-Z_]{2,40}_(?:HERE|PLACEHOLDER)\b|\b(?:CHANGE_?ME|REPLACEME|[FL]NAME|(?:FIRST|LAST)NAME)\b(?![=|])/,
      String.raw`\b(?:${OWNERS.toUpperCase()})(?:_|(?<=(?:[a-z,] |\bYOUR )\w{1,12}) )NAME\b(?![=|])|\b(?:UNSUBSCRIBE|CTA|ARTICLE|LINK)_(?:URL|LINK)\b(?!=)`,
      /(?<=[a-z,] )YOUR (?:COMPANY|BRAND|PRODUCT|BUSINESS|CITY|LINK|URL)\b(?! [A-Z]{2})/,
      /\b(?:your|insert)[_-][a-z_-]{0,30}(?:link|url|id|key|token|name)[_-]here\b|(?<=\/\/|\/\/www\.|@)your-?(?:domain|company|website|site)\.\w+/,
    ),
    weigh: (match) => (/[{|%[<$]\s?$/.test(lineBefore(match)) ? "pass" : unlessPointedOut(match)),
  },
  {
    id: "blank-in-greeting",
    name,
    examples: { leak: "Hi FirstName,", lookalike: "Hi Nameeta," },
    pattern: new RegExp(
      String.raw`${greetingFrom(GREETINGS)},? (?<leak>[^\w\s]{0,3}(?:(?:${OWNERS})[ _.-]?){0,2}f?name[^\w\s,!:.]{0,3}|_{3,40}|x{3,8})(?= ?[,!:.\n]|$)`,
      "i",
    ),
    weigh: (match) => (isQuotedInProse(match) ? "pass" : "block"),
  },
  {
    id: "blank-signature",
    name,
    examples: { leak: "Best,\nYour Name", lookalike: "Your name is on the list." },
    pattern: /^(?:Your (?:Company )?Name|Your Company|Company Name|Sender Name)$/im,
    weigh: (match) =>
      match.surface === "senderName" || /,\n$/.test(match.paragraph.slice(0, match.start).slice(-2))
        ? "block"
        : isWholeLine(match)
          ? "warn"
          : "pass",
  },
  {
    id: "blank-figure",
    name: "a stand-in for a figure",
    examples: { leak: "You saved $XX this month.", lookalike: "Super Bowl XXX was in 1996." },
    pattern:
      /[$€£+]X{1,3}(?:[.,]X{2,3}){0,3}(?<!\+X)(?!\w)|\b20\d\d-(?:\d\d|XX)-XX\b|(?<![\w*])XX(?:\.X{1,2})?%|\bX% (?:off|more|faster)|\b(?:on|by|until) (?:XX\/XX(?:\/X{2,4})?|(?:MM\/DD|DD\/MM)\/YYYY|YYYY-MM-DD)|\b(?:Month|[A-Z][a-z]{2,8}) (?:XX|DD), (?:20[\dX]{2}|YYYY)|\(?\bXXX\)?[ -]XXX-XXXX\b|(?<=\b(?:is|of|saved?|have|by|code:?) | #)(?:X{2}|X{4,12})(?![\w-]| [X\d])/,
    weigh: unlessPointedOut,
  },
  {
    id: "to-be-decided",
    name,
    examples: { leak: "Venue: TBD", lookalike: "Venue: the TBDC hall" },
    pattern: /\bTBD\b/,
    weigh: alwaysWarn,
  },
  {
    id: "field-name",
    name: "a field's name in place of its value",
    examples: { leak: "Name: first_name", lookalike: "The export has a first_name column." },
    pattern: new RegExp(
      String.raw`(?<![\w{[<%$|.=/-])(?:${anyOf(list("user customer contact recipient subscriber lead order"))}\.[a-z]+_[a-z_]+|(?:first|last|company|customer)_name)(?![\w}\]>%|=(]|\.\w)`,
    ),
    weigh: (match) => (namesField(match.value) && standsAlone(match) && !isPointedOut(match) ? "block" : "pass"),
  },
];
