import { GREETINGS, greetingFrom } from "@/lib/checks/rules/greetings";
import {
  isDiscussed,
  isInChangelog,
  isQuotedInProse,
  isWholeLine,
  lineAfter,
  lineBefore,
  restOfSentence,
  sentenceAfter,
  sentenceBefore,
  standsAlone,
  unlessDiscussed,
} from "@/lib/checks/scan/context";
import { anyOf, either, list, type Match, type Sign, type Weight } from "@/lib/checks/scan/sign";

const name = "a missing value";

/** How languages print nothing. Each is also a word or a name, so the place where it stands decides. */
const NOTHINGS = list(
  "undefined Undefined UNDEFINED null NULL None nil NaN nan NAN NaT Infinity inf Array False false FALSE True true TRUE NA",
);

const AFTER_GREETING = new RegExp(`${greetingFrom(GREETINGS)},? $`, "i");
const UNIT =
  /^ (?:new |unread |more |other |open |active |pending |free |business )?(?:items?|messages?|days?|hours?|minutes?|seconds?|weeks?|months?|years?|points?|credits?|papers?|articles?|stories|posts|users?|people|members?|followers?|views?|orders?|tasks?|seats?|notifications?|comments?|reviews?|stars?|miles|km|kg|GB|MB|USD|EUR|GBP|dollars|euros?|percent|out of|subscribers?|visitors?|guests?|nights?|min)\b/;
const VALUE_LABEL =
  /\b(?:name|author|by|title|date|time|total|amount|price|balance|due|email|phone|address|city|number|id|code|link|url|source|summary|plan|company|location|venue|speaker|host|owner|assignee|manager|customer|order|tracking|delivery|arrival|expires|published|story|pick|headline|topic|score|rating|subject|from|to)s?: ?$/i;
const PREPOSITION = /\b(?:on|by|at|for|from|until|to|of|in|with|since|about) $/i;
const CLAUSE_GOES_ON = /^(?:$|[.,!?;:)]| (?:on|at|in|by|for|from|to|and|is|has|will|was|today|tomorrow|this)\b)/;
const ACTS =
  /^ (?:has|just|sent|invited|commented|replied|mentioned|shared|liked|added|wants|started|joined|posted|left|assigned|requested|viewed|is waiting|will be)\b/;

const PROGRAMMING =
  /\b(?:java(?:script)?|typescript|python|ruby|rust|go(?:lang)?|kotlin|swift|php|sql|json|api|ieee|float(?:s|ing)?|pointers?|types?|values?|variables?|functions?|methods?|fields?|columns?|arguments?|parameters?|propert(?:y|ies)|return\w*|compil\w+|operators?|arrays?|objects?|strings?|integers?|booleans?|keywords?|literals?|checks?|compar\w+|equals?|evaluates?|programm\w+|code|database|schema|runtime|references?|symbols?|errors?|crash\w*|panics?|defaults?|maps?|slices?|interfaces?|channels?|tests?|math\w*|zero|divi\w+|limit|slope|arithmetic|statistic\w*|dataset|pandas|numpy|loss|gradients?|training|buffers?|intrinsics?|generic|cipher|CVE|match(?:ing)?|resources|rows?|cells?|pars(?:er|ing)|containing|ptr|inputs?|quiet)\b/i;

/** Places where only a value can stand, whatever the word. */
function isInValueSlot(match: Match): boolean {
  const [before, after] = [lineBefore(match), lineAfter(match)];
  if (AFTER_GREETING.test(before) && /^(?: ?[,!.:，、！]|$| [A-Za-z]+[,!])/.test(after)) return true;
  if (/(?:[$€£¥₹]|\s#) ?-?$/.test(before) || /^(?: ?[%€°円元]|\/\d|[様님]| ?さん|[年月日件个])/.test(after))
    return true;
  const repeated = new RegExp(`^[ ,/:.-]{1,2}${match.value}\\b`);
  return (
    (repeated.test(after) && !/^(?:true|false|nil)$/i.test(match.value)) ||
    (/^['’]s\b/.test(after) && /^(?:undefined|null|None)$/.test(match.value))
  );
}

const UNDEFINED_AS_ADJECTIVE = either(
  "i",
  /\b(?:an|the|some|any|this|that|these|those|as|yet|still|largely|mostly|often|otherwise|so far|too|so|very|rather|quite|or|and|but|\w+ly|remain\w*|stay\w*|went|goes|go|(?:is|are|was|were|be|been|being)(?! (?:on|at)))[ -]$/,
  /\b(?:leaves?|left|leaving|keeps?|kept)\b[^.]{0,80}$/,
);
const UNDEFINED_NOUN =
  /^[ -](?:behaviou?rs?|terms?|roles?|scope|period|future|territory|boundar\w+|borders?|goals?|rules?|concepts?|areas?|length|duration|variables?|symbols?|references?|acronyms?|jargon|responsibilit\w+|expectations?|requirements?|process\w*|others|and|but|or)\b/i;
const NULL_NOUN =
  /^[ -](?:hypothes[ie]s|results?|findings?|effects?|models?|and void|or void|sets?|space|island|distribution|subject|allele|mutation|vector|modem|point(?:er)?s?\b(?! (?:this|to))|safety|bytes?|characters?|terminat\w+|coalescing|ballots?|votes?)\b/i;
const GERMAN = /\b(?:der|die|das|und|auf|bei|von|ist|fast|gleich|nicht|unter|über|wir|mit|zu|og|til)\b/;

/** "Your total is undefined": a fact about the reader that was to be filled in. */
const isReadersFact = (match: Match): boolean =>
  /\b[Yy]our [\w' -]{1,40} (?:is|was|are|will be|is now|of):? $/.test(sentenceBefore(match));

function isOrdinaryWord(match: Match): boolean {
  const [before, after] = [sentenceBefore(match).replace(/\s+/g, " "), sentenceAfter(match).replace(/\s+/g, " ")];
  if (/^undefined$/i.test(match.value))
    return UNDEFINED_NOUN.test(after) || (UNDEFINED_AS_ADJECTIVE.test(before) && !UNIT.test(after));
  if (/^null$/i.test(match.value)) {
    return (
      NULL_NOUN.test(after) ||
      /\b(?:a|the|declared?|rendered|deemed|ruled|is|are|was|were|be|not|non|or)[ -]$/i.test(before) ||
      GERMAN.test(before + after)
    );
  }
  return /\b(?:an?|the) $/i.test(before) || /^ (?:is|are|and|or)\b/.test(after);
}

function weighNothing(match: Match): Weight {
  const { value } = match;
  const [before, after] = [lineBefore(match), lineAfter(match)];
  if (isQuotedInProse(match) || isInChangelog(match)) return "pass";
  if (value !== "NA" && isInValueSlot(match)) return "block";
  if (/^(?:true|false|na)$/i.test(value)) return "pass";
  const isAboutCode =
    PROGRAMMING.test(
      restOfSentence(match).replace(/\b(?:your|promo|discount|verification|the) (?:\w+ )?code\b/gi, ""),
    ) || isDiscussed(match);
  const isCounted = UNIT.test(after) && !(value === "null" && GERMAN.test(before));
  const isMidSentence = /[a-z,] $/.test(sentenceBefore(match));

  if (/^(?:undefined|null|NULL|NaN|NaT)$/.test(value)) {
    if (standsAlone(match) || (isReadersFact(match) && !NULL_NOUN.test(after) && !isDiscussed(match))) return "block";
    if (isCounted && !isDiscussed(match) && !/\b(?:an?|the|of|for) $/.test(before)) return "block";
    return isAboutCode || isOrdinaryWord(match) ? "pass" : "block";
  }
  if (standsAlone(match)) {
    const isProgramsOwn = /^(?:nan|NAN|Undefined|UNDEFINED|inf|Array)$/.test(value);
    return isProgramsOwn ||
      VALUE_LABEL.test(before) ||
      (isWholeLine(match) && match.surface !== "html" && match.surface !== "text")
      ? "block"
      : "pass";
  }
  if (isAboutCode) return "pass";
  if (
    isCounted ||
    (/\b[Yy]our $/.test(before) && /^(?:None|nan|nil|Undefined)$/.test(value)) ||
    (isReadersFact(match) && value !== "nil")
  )
    return "block";
  if (value === "None")
    return (isMidSentence &&
      !/^ (?:of|the|too|other|but|[A-Z])/.test(after) &&
      !/\b(?:[A-Z]\w+|[Ss]econd to|select|choose|to) $/.test(before)) ||
      /\b(?:shipped|sent|assigned|welcome) to $/i.test(before) ||
      (!isMidSentence && /^ (?:has (?:invited|sent|shared)|invited|sent you|just)/.test(after))
      ? "block"
      : "pass";
  if (value === "Infinity") return /-$/.test(before) ? "block" : "pass";
  const isInSlot =
    (PREPOSITION.test(before) && CLAUSE_GOES_ON.test(after)) || (sentenceBefore(match) === "" && ACTS.test(after));
  return isInSlot && !(value === "nil" && /\b(?:to|at|of|from) $/.test(before)) ? "block" : "pass";
}

export const MISSING_VALUES: Sign[] = [
  {
    name,
    cues: NOTHINGS,
    pattern: new RegExp(String.raw`(?<![\wÀ-ӿ@\\<]|\w[.-]|::|\/dev\/)${anyOf(NOTHINGS)}(?![\wÀ-ӿ@(>]|[.-][a-z]|::)`),
    weigh: weighNothing,
  },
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
      /\b(?:undefined){2,}|\bnullnull|\bNaNNaN|\bNoneNone|\bNaN(?:px|th|[dhmskKMx])\b|\b(?:undefined|null|NaN|None)(?:-(?:undefined|NaN|day|month|year|minute)\b|\.(?:pdf|csv|png|jpe?g|xlsx|docx|ics)\b|@)|(?<=[A-Z]{2}-|\d[-_]|[a-z]_)(?:undefined|NaN|null|None)(?=\.[a-z]{3,4}\b)|(?<=\b[A-Z]{2,5}-|\d-)(?:undefined|NaN|null)\b/,
    weigh: unlessDiscussed,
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
      /\bInvalid (?:Date(?:Time)?|Duration|Interval|time value)\b|(?<=(?:\bon|\bby|\buntil|\bat|\bis|:) )Invalid date\b/,
      /#(?:N\/A\b|(?:REF|VALUE|DIV\/0|NUM|NULL|ERROR|SPILL|CALC)!|NAME\?)|\bErr:5\d\d\b/,
      /%!\w?\([^)\n]{1,100}\)|\bZgotmplZ\b|\bSystem\.DBNull\b|\bNA_(?:character|real|integer)_|\bPydanticUndefined\b|(?<= )\\N(?=[\s,.])/,
    ),
    weigh: unlessDiscussed,
  },
];
