import { lineAfter, lineBefore, opensClause, restOfSentence, standsAlone } from "@/lib/rules/scan/context";
import { isInChangelog, isQuotedInProse, unlessDiscussed, unlessQuoted } from "@/lib/rules/scan/mention";
import { anyOf, either, list, type Match, type Sign, type Weight } from "@/lib/rules/scan/sign";

const ERROR_LABELS = list(`
  Error Exception Fatal Fehler Erreur Errore Erro Fout Fel Błąd Hata Chyba Ошибка Помилка エラー 错误 錯誤 오류
`);

/** What programs say after "Error:", and people do not. */
const MACHINE_FAILURE = either(
  "i",
  /\b(?:fail(?:ed|ure|s)?|cannot|can't|could ?n[o']t|unable|invalid|unexpected|unknown|missing|undefined|null|denied|refused|exceeded|expired|unavailable|unauthori[sz]ed|forbidden|unsupported|unreachable|overloaded|aborted|malformed|required|too (?:many|long|large)|timed? ?out|not (?:found|defined|allowed|set|supported|available|permitted|valid|a )|no (?:such|\w+ (?:found|returned|available))|does not|returned|status|limit|empty|reset|closed|hang up|divided by|expected|illegal|bad|wrong number)\b/,
  /\b[45]\d\d\b|\w_\w|\w\(\)|[{[]|\/\w+\//,
  /nicht|fehlgeschlagen|ungültig|impossible|échou|échec|introuvable|no se p|inválid|não (?:foi|é|está|pode|\S+[ai]d[ao]\b|\S+vel\b)|impossibile|niet|не удалось|失败|失敗|无法|できません|실패/,
);

/** "Error 404: motivation not found". */
const PUN = /404 ?[:—–-]? ?(?!page|file|resource|model|url|user|article|content|not|the)[a-z ]{3,30} not found/i;

const KIND_OF_ERROR =
  /\b(?:api|http|sql|db|database|server|internal|network|runtime|connection|validation|fatal|last|unexpected|unknown|system|application|query|request|fetch|parse|parsing|render\w*|template|liquid|model|llm|openai|tool|upstream|syntax|graphql|rpc|smtp|tls|ssl|auth\w*|generation|timeout|with|an?) $/i;

/** "Trial and error: …" is a title. A program's "Error:" opens a clause or names its kind, and its message is a program's. */
function weighLabelledError(match: Match): Weight {
  const isOpening = opensClause(match);
  if (!isOpening && !KIND_OF_ERROR.test(lineBefore(match))) return "pass";
  if (PUN.test(match.value) || isQuotedInProse(match) || isInChangelog(match)) return "pass";
  if (/\bhow to (?:fix|solve)\b/i.test(match.value)) return "pass";
  const message = match.value.replace(/^[^:：\d]*(?:\d+ ?[:：]?|[:：])/, "");
  if (MACHINE_FAILURE.test(message) || /\bline \d+.?:/.test(match.value)) return "block";
  return isOpening && /^(?:ERROR|FATAL|error)/.test(match.value) ? "block" : "pass";
}

const REPORTED_BY = /\b(?:failed with|due to|said|crashed with|encountered an?|threw an?) $/;
const PLACE_OF_ERROR = /^ (?:(?:at|in|on line) [/\d]|\d{3}\b|(?:when|while) \w+ing\b)/;

function weighExceptionName(match: Match): Weight {
  const namespace = /(?:[\w$]+(?:\.|::|\\))*$/.exec(lineBefore(match).slice(-100))?.[0] ?? "";
  const whole = { ...match, start: match.start - namespace.length };
  const isShown =
    standsAlone(whole) ||
    REPORTED_BY.test(lineBefore(whole)) ||
    (opensClause(whole) && PLACE_OF_ERROR.test(lineAfter(match)));
  return isShown ? unlessDiscussed(match) : "pass";
}

const NAMES_A_THING =
  /\b(?:(?<!failed with )an?|the|that|those|for|of|about|our|custom|its|their|your|see|seeing|or|and) $/i;
/** A noun that makes the status its name. */
const NAMED_BY_NOUN = /^[ -]?(?:status code|Fehler\b|状态码|狀態碼|ステータス|상태 ?코드)/i;
const MAKES_THE_EMAIL = /fetch|scrap|crawl|summar|generat|retriev|\b(?:feeds?|RSS|sources?|model|LLM|upstream|tool)\b/i;
const FEWEST_WORDS_TOLD = 7;

/** A program shows a status with few words around it. A person tells of it in a sentence, which is the reader's to weigh. */
function weighHttpError(match: Match): Weight {
  if (NAMES_A_THING.test(lineBefore(match)) || PUN.test(match.value + lineAfter(match))) return "pass";
  if (NAMED_BY_NOUN.test(lineAfter(match))) return "pass";
  const sentence = restOfSentence(match);
  const isTold = sentence.split(/\s+/).length > FEWEST_WORDS_TOLD || /^ (?:errors|responses)\b/.test(lineAfter(match));
  const isOwnTrouble = MAKES_THE_EMAIL.test(sentence) && !/\byour?\b/i.test(sentence);
  const isShown = opensClause(match) && !(lineBefore(match).endsWith("(") && /\b(?:our|your?)\b/i.test(sentence));
  return isTold && !isShown && !isOwnTrouble ? "pass" : unlessDiscussed(match);
}

const REASONS = list(`
  Bad·Request Unauthorized Payment·Required Forbidden Not·Found Method·Not·Allowed Not·Acceptable Request·Timeout Conflict
  Gone Payload·Too·Large Content·Too·Large Request·Entity·Too·Large Unsupported·Media·Type Unprocessable·Entity
  Unprocessable·Content Too·Many·Requests Internal·Server·Error Internal·Error Not·Implemented Bad·Gateway Service·Unavailable
  Service·Temporarily·Unavailable Gateway·Timeout Gateway·Time-out Client·Error Server·Error Overloaded
`);

const ERROR_KEYS = list(`
  error errors err errorCode error_code errorMessage error_message errorType error_type error_description errno errmsg
  exception stack stackTrace traceback statusCode status_code __type
`);

export const RAW_ERRORS: Sign[] = [
  {
    id: "exception-message",
    name: "a raw error",
    examples: {
      leak: "TypeError: items is not iterable",
      lookalike: "We fixed a bug that threw TypeError: bad input.",
    },
    pattern: either(
      "",
      /(?<![\w.$:\\])(?:[\w$]{1,40}(?:\.|::|\\)){0,8}[A-Z]\w{1,60}(?:Error|Exception|Warning|Fault)(?: \[\w+\]| \(\w+\))?(?:: ?[^\s:]| \([\w'"]|\(["'\d])[^\n]*/,
      /(?<![\w.$:\\])(?:[\w$]{1,40}(?:\.|::|\\)){1,8}(?:[A-Z]\w{0,60})?(?:Error|Exception|Timeout|Failure|NotFound|Denied|Invalid|NotExist|Exceeded)(?::| \()[^\n:][^\n]*/,
      /(?<![\w.])(?:[\w$]{1,40}\.){1,4}(?:errors|exceptions?|exc)\.[A-Z]\w+: [^\n]*|\b(?:PG|Errno|Net|ActiveRecord|Faraday)::\w+(?::| \()[^\n:][^\n]*/,
    ),
    weigh: (match) => (/^\s*$/.test(lineBefore(match)) ? unlessQuoted(match) : unlessDiscussed(match)),
  },
  {
    id: "exception-name",
    name: "the name of an exception",
    examples: { leak: "Summary: RateLimitError", lookalike: "The client now raises RateLimitError sooner." },
    pattern: /\b[A-Z][A-Za-z]{1,60}(?:Error|Exception)\b(?![:.]\S|:)/,
    weigh: weighExceptionName,
  },
  {
    id: "labelled-error",
    name: "a raw error",
    examples: { leak: "Error: could not reach the feed", lookalike: "Trial and error: how we found our price" },
    pattern: new RegExp(
      String.raw`(?<![A-Za-z-])${anyOf(ERROR_LABELS)}(?:\[\w+\]| (?:code:? ?)?#?-?\w{0,4}\d{1,8}(?: \(\w+\))?| (?:message|details?|code)| \([\w .:/-]{1,40}\)| (?:at|on|in) (?:line \d+|[\w/-]{1,60}\.\w{1,8})[\w ,]{0,24})? ?(?:[:：]| - |(?<=\d{3}) (?=[A-Z]))(?!:)[^\n]{3,}`,
      "i",
    ),
    weigh: weighLabelledError,
  },
  {
    id: "error-reply",
    name: "a provider's raw error reply",
    examples: { leak: '{"error": {"type": "overloaded"}}', lookalike: 'She called it an "error" of judgement.' },
    pattern: either(
      "i",
      String.raw`["']${anyOf(ERROR_KEYS)}\\?["'] ?(?::|=>) ?[^\n]*`,
      /["'](?:status|code)["'] ?: ?["']?(?:[45]\d\d\b|-32\d{3}|error|fail|[A-Za-z]+_[A-Za-z_]+)[^\n]*/,
      /["'](?:success|ok)["'] ?: ?false[^\n]*/,
      /["']level["'] ?: ?(?:["'](?:error|warn|info|debug|fatal)|\d0\b)[^\n]*/,
      /\{ ?["'](?:detail|message)["'] ?: ?["'][^\n]{1,200}\}/,
      /\{ ?(?:error: |:error, |(?:code|status): ['"]?(?:[45]\d\d|E[A-Z]{4}))[^\n]*/,
      /<Error(?:Response)?>\s{0,8}<[^\n]*|<faultstring>[^\n]*|<\w{1,12}:Fault>/,
    ),
  },
  {
    id: "http-error",
    name: "an HTTP error",
    examples: { leak: "Top story: 502 Bad Gateway", lookalike: "Some of you saw a 502 Bad Gateway on Monday." },
    pattern: either(
      "i",
      String.raw`\b(?:HTTP(?:\/[\d.]+)? |Error )?[45]\d\d(?: ?[:|–—-] ?| \(?)(?:Page |File )?${anyOf(REASONS)}\b\)?`,
      /\b(?:failed with|responded with|returned|received|got|unexpected)(?: an?)? (?:HTTP|status|error|response)(?: (?:status|code)){0,2}(?: of)?:? ?[45]\d\d\b/,
      /\b(?:HTTP(?: (?:error|status))?(?: code)?|status[ _]?code|error(?: code)?|response code|status(?=[:=]))(?:[:=] ?| )[45]\d\d\b(?![.,]\d|%)/,
      String.raw`(?<=\b(?:summary|abstract|description|content): )${anyOf(REASONS)}(?=\.?(?:\n|$))`,
      /<Response \[\d{3}[^\]\n]{0,30}\]>/,
    ),
    weigh: weighHttpError,
  },
];
