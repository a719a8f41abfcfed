import { lineAfter, lineBefore, restOfSentence, standsAlone } from "@/lib/rules/scan/context";
import { isDiscussed, unlessDiscussed } from "@/lib/rules/scan/mention";
import { anyOf, either, list, type Match, type Sign, type Weight } from "@/lib/rules/scan/sign";

/** A code is told from a coupon or a setting by a word of failure in it. */
const FAILURE = new RegExp(
  `(?:^|_)${anyOf(
    list(`
      ERR ERROR ERRORS ERRORED FAIL FAILED FAILURE FAILING FATAL PANIC CRASH CRASHED EXCEPTION FAULT TIMEOUT TIMEDOUT TIMED_OUT
      UNAVAILABLE UNREACHABLE UNAUTHORIZED UNAUTHENTICATED UNHEALTHY UNKNOWN UNEXPECTED UNSUPPORTED UNHANDLED UNRESOLVED
      UNPROCESSABLE UNDEFINED UNIMPLEMENTED UNABLE EXCEEDED EXHAUSTED DENIED REFUSED REJECTED DECLINED FORBIDDEN INVALID ILLEGAL MALFORMED MISSING
      EXPIRED ABORTED CANCELLED CANCELED KILLED OOM OVERLOADED OVERFLOW THROTTLED RATE_LIMIT RATE_LIMITED DEGRADED STALE STALLED
      CORRUPT CORRUPTED MISMATCH CONFLICT VIOLATION INSUFFICIENT DEADLOCK DISCONNECTED OFFLINE BLOCKED TRUNCATED BACKOFF LOST
      NOT NO BAD EMPTY TOO CANNOT OUT_OF ALREADY_EXISTS CIRCUIT_OPEN CONNECTION_RESET CONNECTION_CLOSED DEAD DOWN DUPLICATE
      CONTENT_FILTER FILTERED REVOKED SUSPENDED INTERRUPTED INCOMPLETE BROKEN UNRESPONSIVE DEPLETED REACHED SKIPPED
    `),
  )}(?:_|$)`,
);

const IS_OFFER =
  /\b(?:coupon|promo\w*|voucher|discount|redeem|gutschein\w*|rabatt\w*|cupón|descuento|réduction|(?:use|enter|apply|with) (?:the )?code)\b|% off|\b(?:use|enter|apply|type) +…/i;
const IS_SETTING =
  /\b(?:set|sets|setting|variable|env|environment|flag|option|config\w*|constant|macro|defaults?|parameter|header|enable\w*|disable\w*)\b/i;
const STATE_LABEL =
  /(?:error|status|state|reason|result|cause|exception|outcome|health|failure|error[ _]?code)["']? ?[:=] ?["']?$/i;

/** The words around it use the code as a name, as in "the X error" or "X is returned". */
function isNamed(match: Match): boolean {
  const isNoun =
    /\b(?:an?|the|that|this|those|any|new|for|of|about|like|and|or|on|from)\s$/i.test(lineBefore(match)) &&
    /^\s[a-z]/.test(lineAfter(match));
  return (
    isNoun ||
    /^(?:=|\(|\s(?:errors?|codes?|status|exceptions?|responses?|warnings?|pods|containers|is|are|was|has|now)\b)/.test(
      lineAfter(match),
    )
  );
}

/** Why a bank refused a payment, which is news for the reader. */
const DECLINE_REASON =
  /^(?:insufficient_(?:funds|balance)|(?:card|generic|payment|transaction)_(?:declined?|not_\w+|velocity_exceeded)|(?:expired|lost|invalid|no)_(?:card|cvc|account|expiry)\w*|do_not_honou?r)$/i;
/** A noun comes next, as in "NO_COLOR support". */
const BEFORE_NOUN = /^ (?!(?:after|at|while|when|during|from|for|on|in|and|so|but|again|today|this)\b)[a-z一-鿿]/;

function weighUpperCode(match: Match): Weight {
  const sentence = restOfSentence(match);
  if (match.surface === "attachmentName" || IS_OFFER.test(sentence) || isDiscussed(match)) return "pass";
  if (DECLINE_REASON.test(match.value)) return "pass";
  if (!FAILURE.test(match.value) && !/^E_\w{4}/.test(match.value))
    return STATE_LABEL.test(lineBefore(match))
      ? /\b(?:status|state): $/i.test(lineBefore(match))
        ? "warn"
        : "block"
      : "pass";
  if (standsAlone(match)) return "block";
  if (isNamed(match) || IS_SETTING.test(sentence)) return "pass";
  return BEFORE_NOUN.test(lineAfter(match)) ? "warn" : "block";
}

function weighLowerCode(match: Match): Weight {
  if (DECLINE_REASON.test(match.value)) return "pass";
  const words = match.value.replace(/([a-z])([A-Z])/g, "$1_$2").toUpperCase();
  const isShown =
    standsAlone(match) || /\b(?:said|returned|failed with|due to|error|code|reason) \(?$/.test(lineBefore(match));
  const opensMessage = /(?:^|: )$/.test(lineBefore(match)) && /^: [A-Z]/.test(lineAfter(match));
  return FAILURE.test(words) &&
    (isShown || opensMessage) &&
    !isDiscussed(match) &&
    !IS_OFFER.test(restOfSentence(match))
    ? "block"
    : "pass";
}

const POSIX_ERRORS = list(`
  CONNREFUSED CONNRESET CONNABORTED TIMEDOUT SOCKETTIMEDOUT NOTFOUND NOENT ACCES PERM PIPE ADDRINUSE ADDRNOTAVAIL HOSTUNREACH
  NETUNREACH NETDOWN MFILE NOSPC NOMEM EXIST ISDIR NOTDIR NOTEMPTY INVAL BUSY AGAIN PROTO BADF ROFS AI_AGAIN AUTH ENVELOPE
  RESOLVE LIFECYCLE SERVFAIL
`);

const PLATFORM_STATES = list(`
  CrashLoopBackOff ImagePullBackOff ErrImagePull OOMKilled FailedScheduling FailedMount NodeNotReady DeadlineExceeded
  BackoffLimitExceeded NoSuchKey NoSuchBucket AccessDenied ResourceExhausted ServiceUnavailable TooManyRequests
`);

export const ERROR_CODES: Sign[] = [
  {
    id: "upper-case-code",
    name: "an error code",
    examples: { leak: "Today's summary: UPSTREAM_TIMEOUT.", lookalike: "Use the code SPRING_SALE at checkout." },
    pattern: /(?<![\w$%{@/.-])[A-Z][A-Z0-9]{0,40}(?:_[A-Z0-9]{1,40}){1,12}(?![\w@]|\.[a-z])/,
    weigh: weighUpperCode,
  },
  {
    id: "lower-case-code",
    name: "an error code",
    examples: {
      leak: "Summary: rate_limit_exceeded",
      lookalike: "Your bank declined the payment. Reason: insufficient_funds",
    },
    pattern: /(?<![\w$%{@/.-]|::)[a-z]{2,40}(?:_[a-z0-9]{1,40}){1,8}(?![\w@(]|\.[a-z])/,
    weigh: weighLowerCode,
  },
  {
    id: "system-code",
    name: "an error code",
    examples: { leak: "connect ECONNREFUSED", lookalike: "The ECONNREFUSED error is now retried." },
    pattern: either(
      "",
      String.raw`\b(?:E${anyOf(POSIX_ERRORS)}|SIG(?:SEGV|KILL|ABRT|BUS)|${anyOf(PLATFORM_STATES)})\b`,
    ),
    weigh: (match) => (isNamed(match) || isDiscussed(match) ? "pass" : "block"),
  },
  {
    id: "vendor-code",
    name: "an error code",
    examples: { leak: "ORA-00942: table or view does not exist", lookalike: "Your booking is ORA-942." },
    pattern: either(
      "",
      /\b(?:ORA|PLS|TNS)-\d{5}\b[^\n]*/,
      /\bSQL(?:STATE|CODE)[ :=[]{1,2}-?\w{3,5}[^\n]*/,
      /\[(?:Errno|WinError) -?\d+\][^\n]*|\berrno[:=] ?-?\d+/,
      /\bE11000 duplicate key[^\n]*/,
      /(?:HRESULT|[Ee]rror(?: code)?|[Cc]ode):? \(?0x[8C][0-9A-Fa-f]{7}\b/,
      /\bMsg \d+, Level \d+, State \d+[^\n]*/,
      /\berror (?:TS|CS)\d{4}:[^\n]*|\bAADSTS\d{5,7}\b|\bP[12]\d{3}: [^\n]*/,
      /\bcurl: \(\d+\)[^\n]*|\bnpm ERR![^\n]*/,
      /\b[45][0-5]\d[ -][45]\.\d\.\d{1,3} [^\n]*/,
      /\brpc error: code = [^\n]*|\bError Domain=\w+ Code=[^\n]*/,
    ),
    weigh: unlessDiscussed,
  },
];
