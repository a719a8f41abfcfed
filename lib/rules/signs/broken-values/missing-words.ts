import { GREETINGS, greetingFrom } from "@/lib/rules/signs/greetings";
import {
  isHeadline,
  isWholeLine,
  lineAfter,
  lineBefore,
  restOfSentence,
  sentenceAfter,
  sentenceBefore,
  standsAlone,
} from "@/lib/rules/scan/context";
import { isInChangelog, isPointedOut, isQuotedInProse } from "@/lib/rules/scan/mention";
import { anyOf, either, list, type Match, type Sign, type Weight } from "@/lib/rules/scan/sign";

// Each way in which a language prints nothing is also a word or a name. The more ordinary the word, the more the
// place where it stands has to say that a value belongs there.

/** Rare in prose: a leak unless the sentence shows otherwise. */
const RARE = list("undefined null NULL NaN NaT");
/** Ordinary words, or names: a leak only where a value is expected. */
const ORDINARY = list("None nil nan NAN inf Infinity Array Undefined UNDEFINED");
/** A leak only where nothing else could stand, as after "Dear". */
const COMMON = list("True true TRUE False false FALSE Nothing");

const AFTER_GREETING = new RegExp(`${greetingFrom(GREETINGS)},? $`, "i");
const UNIT =
  /^ (?:new |unread |more |other |open |active |pending |free |business )?(?:items?|messages?|days?|hours?|minutes?|seconds?|weeks?|months?|years?|points?|credits?|papers?|articles?|stories|posts|users?|people|members?|followers?|views?|orders?|tasks?|seats?|notifications?|comments?|reviews?|stars?|miles|km|kg|GB|MB|USD|EUR|GBP|dollars|euros?|percent|out of|subscribers?|visitors?|guests?|nights?|others|left in|min)\b/;
const VALUE_LABEL =
  /\b(?:name|author|by|title|date|time|total|amount|price|balance|due|email|phone|address|city|number|id|code|link|url|source|summary|plan|company|location|venue|speaker|host|owner|assignee|manager|customer|order|tracking|delivery|arrival|expires|published|story|pick|headline|topic|score|rating|subject|from|to)s?: ?$/i;
const PROGRAMMING =
  /\b(?:java(?:script)?|typescript|python|ruby|rust|golang|kotlin|swift|php|sql|json|ieee|float(?:s|ing)?|pointers?|variables?|functions?|compil\w+|operators?|arrays?|strings?|integers?|booleans?|literals?|programm\w+|database|schema|runtime|arithmetic|math\w*|statistic\w*|dataset|pandas|numpy|gradients?|intrinsics?|cipher|CVE|pars(?:er|ing)|containing|ptr|columns?)\b|函数|函數|変数|变量|関数|함수|변수|运算符|演算子|연산자|数据库|データベース/i;
/** These are everyday words too, so they count only in a sentence that is not addressed to the reader. */
const PERHAPS_PROGRAMMING =
  /\b(?:go|api|types?|values?|methods?|fields?|arguments?|parameters?|propert(?:y|ies)|return\w*|objects?|keywords?|checks?|compar\w+|equals?|evaluates?|code|references?|symbols?|errors?|crash\w*|panics?|defaults?|maps?|slices?|interfaces?|channels?|tests?|zero|divi\w+|limit|slope|loss|training|buffers?|generic|match\w*|resources|rows?|cells?|inputs?|quiet|trailing|handl\w+|treats?|now [a-z]+s)\b/i;
const GERMAN_OR_NORDIC =
  /\b(?:der|die|das|und|auf|bei|von|ist|fast|gleich|nicht|unter|über|wir|mit|zu|bis|kein|Prozent|Komma|Grad|og|til)\b/;

const UNDEFINED_AS_ADJECTIVE = either(
  "i",
  /\b(?:an|the|some|any|this|that|these|those|as|yet|still|often|otherwise|so far|too|so|very|rather|quite|or|and|but|\w+ly|remain\w*|stay\w*|went|goes|go|is|are|was|were|be|been|being)[ -]$/,
  /\b(?:leaves?|left|leaving|keeps?|kept)\b[^.]{0,80}$/,
);
const UNDEFINED_NOUN =
  /^[ -](?:behaviou?rs?|terms?|roles?|scope|period|future|territory|boundar\w+|borders?|goals?|rules?|concepts?|areas?|length|duration|variables?|symbols?|references?|acronyms?|jargon|responsibilit\w+|expectations?|requirements?|process\w*|(?:\w+ )?traffic|and|but|or)\b/i;
const NULL_AS_ADJECTIVE = /\b(?:a|the|declared?|rendered|deemed|ruled|is|are|was|were|be|not|non|or)[ -]$/i;
const NULL_NOUN =
  /^[ -](?:hypothes[ie]s|singularit\w+|geodesics?|energy|intersections?|results?|findings?|effects?|models?|and void|or void|sets?|space|island|distribution|subject|allele|mutation|vector|modem|pointers?|safety|bytes?|characters?|terminat\w+|coalescing|ballots?|votes?)\b|^ ?(?:[值値값]|指针|字节|检查|ポインタ|バイト|チェック|포인터|체크)/i;

/** After a greeting or a currency sign, before a percent sign, or twice in a row. */
function isWhereOnlyValuesStand(match: Match): boolean {
  const [before, after] = [lineBefore(match), lineAfter(match)];
  if (AFTER_GREETING.test(before) && /^(?: ?[,!.:、]|$| [A-Za-z]+[,!])/.test(after)) return true;
  if (/(?:[$€£¥₹]|\s#) ?-?$/.test(before) || /^(?: ?[%€°円元]|\/\d|[様님]| ?さん|[年月日件个])/.test(after))
    return true;
  if (COMMON.includes(match.value) || match.value === "nil") return false;
  const isRepeated = after.replace(/^[ ,/:.-]{1,2}/, "").startsWith(match.value);
  return isRepeated || (/^['’]s\b/.test(after) && /^(?:undefined|null|None)$/.test(match.value));
}

/** "Your total is undefined": a fact about the reader that was to be filled in. */
function isReadersFact(match: Match): boolean {
  return /\b[Yy]our [\w' -]{1,40} (?:is|was|are|will be|is now|of):? $/.test(sentenceBefore(match));
}

function isAboutCode(match: Match): boolean {
  const sentence = restOfSentence(match);
  const isToReader =
    /\byour?\b/i.test(sentence) && !/\b(?:set|pass|use|get|see|is|be|as|to|or|and) $/.test(lineBefore(match));
  return PROGRAMMING.test(sentence) || (!isToReader && PERHAPS_PROGRAMMING.test(sentence)) || isPointedOut(match);
}

function isOrdinaryUse(match: Match): boolean {
  const [before = "", after = ""] = [sentenceBefore(match), sentenceAfter(match)].map((text) =>
    text.replace(/\s+/g, " "),
  );
  if (match.value === "undefined") return UNDEFINED_NOUN.test(after) || UNDEFINED_AS_ADJECTIVE.test(before);
  if (/^null$/i.test(match.value))
    return NULL_NOUN.test(after) || NULL_AS_ADJECTIVE.test(before) || GERMAN_OR_NORDIC.test(before + after);
  return /\b(?:an?|the) $/i.test(before) || /^ (?:is|are|and|or)\b/.test(after);
}

function isRareWordALeak(match: Match): boolean {
  if (standsAlone(match)) return true;
  const [before, after] = [lineBefore(match), lineAfter(match)];
  const isCount = UNIT.test(after) && !/\b(?:an?|the|of|for) $/.test(before) && !GERMAN_OR_NORDIC.test(before);
  const isReadersCode = /\b(?:[Uu]se|[Ee]nter|[Aa]pply|promo|coupon|discount)(?: the)? code $/.test(before);
  const isOffered = /^ (?:plan|tier|package|subscription|membership|account|team|course|workspace)\b/.test(after);
  if (
    (isCount || isReadersCode || isOffered || (isReadersFact(match) && !NULL_NOUN.test(after))) &&
    !isPointedOut(match)
  )
    return true;
  return !isAboutCode(match) && !isOrdinaryUse(match);
}

/** In the middle of a sentence the English word has no capital, unless it is in a title or names an option. */
function isPythonsNone(match: Match): boolean {
  const [before, after] = [sentenceBefore(match), lineAfter(match)];
  if (!/[a-z,] $/.test(before)) return /^ (?:has (?:invited|sent|shared)|invited|sent you|just)/.test(after);
  if (/^ (?:of|the|too|other|but|[A-Z])/.test(after)) return false;
  return !/\b(?:[A-Z]\w+|[Ss]econd to|select|choose|(?:set|it|this|defaults?) to) $/.test(before);
}

function isOrdinaryWordALeak(match: Match): boolean {
  const { value } = match;
  const [before, after] = [lineBefore(match), lineAfter(match)];
  if (standsAlone(match)) {
    const couldBeAnAnswer = value === "None" || value === "nil" || value === "Infinity";
    return (
      !couldBeAnAnswer ||
      VALUE_LABEL.test(before) ||
      (isWholeLine(match) && (isHeadline(match) || match.surface === "alt"))
    );
  }
  if (isAboutCode(match)) return false;
  if (UNIT.test(after) || (isReadersFact(match) && value !== "nil")) return true;
  if (value === "Array" && /^ (?:and|or) [A-Z]/.test(after)) return false;
  if (value === "Infinity") return before.endsWith("-");
  if (/\b[Yy]our $/.test(before) && value !== "Array") return true;
  if (value === "None") return isPythonsNone(match);
  const preposition =
    value === "nil" ? /\b(?:on|by|for|until|in|with) $/ : /\b(?:on|by|at|for|from|until|to|of|in|with|since|about) $/i;
  return (
    preposition.test(before) &&
    /^(?:$|[.,!?;:)]| (?:on|at|in|by|for|from|to|and|is|has|will|was|today|tomorrow|this)\b)/.test(after)
  );
}

/** It qualifies a noun in a long sentence that is not about the reader, as in "the risks of undefined legal terms". */
function mayBeAdjective(match: Match): boolean {
  const sentence = restOfSentence(match);
  const isBeforeNoun = /^[ -](?!(?:from|with|will|this|that|today|said|says|were|have)\b)[a-z]{4}/.test(
    lineAfter(match),
  );
  const isTold = sentence.split(" ").length > 12 && !/\byour?\b/i.test(sentence);
  return /^(?:undefined|null)$/.test(match.value) && isBeforeNoun && isTold && !UNIT.test(lineAfter(match));
}

function weigh(match: Match): Weight {
  if ((isQuotedInProse(match) && isPointedOut(match)) || isInChangelog(match)) return "pass";
  const isLeak =
    isWhereOnlyValuesStand(match) ||
    (RARE.includes(match.value) && isRareWordALeak(match)) ||
    (ORDINARY.includes(match.value) && isOrdinaryWordALeak(match));
  if (!isLeak) return "pass";
  return mayBeAdjective(match) ? "warn" : "block";
}

const wordPattern = (words: string[]): RegExp =>
  new RegExp(
    String.raw`(?<![\wÀ-ӿ@\\<]|\w[.-]|::|\/dev\/)${anyOf(words)}(?![\wÀ-ӿ@(>]|[.-](?!undefined|null|nan)[a-z]|::)`,
  );

export const MISSING_WORDS: Sign[] = [
  {
    id: "missing-word",
    name: "a missing value",
    examples: {
      leak: "Your average score was NaN this week.",
      lookalike: "We fixed a bug where totals showed as NaN.",
    },
    pattern: wordPattern([...RARE, ...ORDINARY]),
    weigh,
  },
  {
    id: "truth-value",
    name: "a missing value",
    examples: { leak: "Dear False,", lookalike: "True, it rained." },
    pattern: wordPattern(COMMON),
    weigh,
  },
];
