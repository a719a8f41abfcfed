import { lineBefore } from "@/lib/rules/scan/context";
import { anyOf, either, list, type Match, type Rule, type Sign, type Weight } from "@/lib/rules/scan/sign";
import { findWithSecretlint, SECRETLINT_KEYWORDS } from "./secrets/secretlint";

/** Prefixes that issuers put on their keys, beyond those in secretlint's set. */
const PREFIXES = list(`
  sk- sk_ rk_live_ rk_test_ whsec_ gsk_ xai- pplx- r8_ hf_ nvapi- fw_ csk- tvly- pcsk_ lsv2_ AIza ya29. GOCSPX- 1//0 ghp_ gho_ ghu_ ghs_ ghr_ github_pat_
  glpat- glptt- glrt- gldt- npm_ pypi- rubygems_ dckr_pat_ xoxb- xoxp- xoxa- xoxr- xoxs- xoxe- xapp- SG. re_ key- xkeysib- xsmtpsib- mlsn. shpat_ shpss_ shpca_ sq0atp- sq0csp- EAAA EAAG
  dop_v1_ doo_v1_ dapi hvs. hvb. dp.pt. dp.st. pul- sbp_ sb_secret_ pscale_tkn_ pscale_pw_ nfp_ vcp_ fo1_ fm2_ rnd_ HRKU- tskey- glsa_ glc_ sntrys_ sntryu_ NRAK- PMAK- ATATT ATBB
  ntn_ secret_ lin_api_ figd_ pat-na1- pat-eu1- phx_ cfut_ cfat_ AGE-SECRET-KEY-1 LTAI AKCp nl_
`);

const LABELS = list(`
  password passwd pwd pass passphrase secret token apikey key credential credentials auth Passwort Kennwort contraseña senha wachtwoord пароль パスワード 密码 passe
`);

/** Examples in documentation, and values that are already masked. */
const STAND_IN =
  /example|(?<![a-z\d])your|demo_key|x{6}|(?<![a-z\d])xxxx|\*\*\*|\.\.\.|…|•|redacted|placeholder|changeme|^[<[{$%]|0{8}|^(?:pass(?:word|wd)?|pwd|secret|token)$/i;

/** Most of it is in runs of small letters with a vowel, as in `getUserName2` or a slug. */
function isMadeOfWords(text: string): boolean {
  const words = text.match(/[A-Z]?(?=[a-z]{0,2}[aeiouy])[a-z]{3,}/g) ?? [];
  return words.join("").length >= 0.75 * text.replace(/[^A-Za-z0-9]/g, "").length;
}

/** Random strings keep switching between letters, capitals and digits; words and slugs do not. */
function looksRandom(text: string): boolean {
  if (/(?=[a-f]{0,24}\d)[0-9a-f]{24}/.test(text)) return true;
  const switches = text.match(/[a-z][A-Z\d]|[A-Z]\d|\d[A-Za-z]|[A-Z]{2}[a-z]/g)?.length ?? 0;
  return switches >= text.length / 10 && !isMadeOfWords(text);
}

const unlessStandIn = (match: Match): Weight => (STAND_IN.test(match.value) ? "pass" : "block");
const ifRandom = (match: Match): Weight => (looksRandom(match.value.slice(-32)) ? unlessStandIn(match) : "pass");

const ACCOUNT_LINK =
  /^https?:\/\/(?!api\.)[^/?#]+\/(?![^?#]*\bapi\/)[^?]*(?:reset|recover|verif|confirm|magic|invit|activat)/i;
const ONE_TIME_NAME = /[?&#](?:secret|access[_-]?token|auth_token)=$/i;

/**
 * What a link that lets one reader into their account carries on purpose: its one-time token under a key's name, or
 * the public key by which Firebase tells its projects apart.
 */
function isPartOfAccountLink(match: Match): boolean {
  const before = /https?:\/\/\S*$/.exec(match.paragraph.slice(Math.max(0, match.start - 2000), match.start))?.[0] ?? "";
  if (!/(?:apiKey(?:=|%3D))$/.test(before)) return ACCOUNT_LINK.test(before) && ONE_TIME_NAME.test(before);
  const after = /^\S*/.exec(match.paragraph.slice(match.end, match.end + 2000))?.[0];
  return match.value.startsWith("AIza") && /oobCode(?:=|%3D)/.test(before + after);
}

const TEST_RESULT = /-- PASS: $/;
/** The end of a longer word, such as a package's name. `DB_PASSWORD` and `adminPassword` are labels. */
const PART_OF_WORD = /[a-z]password $/;
const PUBLIC_KEY_LABEL =
  /(?:public|publishable|idempotency|licen[sc]e|product|activation|ssh|gpg|pgp|cache|primary|page|next|site)[ _-]?(?:key|token)\W*(?:is\W*)?$/i;
const PASSWORD_LABEL = /(?:pass\w*|pwd|Kennwort|contraseña|senha|wachtwoord|пароль|パスワード|密码)\W*(?:is\W*)?$/i;
const MEANT_FOR_GUESTS =
  /\b(?:boarding|day|season|lift|event|festival|conference|wi-?fi|guest|meeting|zoom|webinar)\b/i;
/** Keys with these prefixes are made to stand in web pages. */
const NOT_A_VALUE = /^(?:https?:|pk[_.]|phc_|(?:[a-z]{2,12}_)?pub(?:lic|lishable)?_|\/)|^[\w.]+[([]/;
/** Chinese, Japanese and Thai prose has no spaces, so its first character ends a value as a space does. */
const ENDS_VALUE = String.raw`\s"'\x60;,<>\u0e00-\u0e7f\u3000-\u9fff\uac00-\ud7af`;

function isPassword(value: string, label: string): boolean {
  const isAssigned = /\w=["']?$|["'] ?: ?["']$/.test(label);
  const isNoWord = /[A-Za-z]/.test(value) && /\d|[a-z][A-Z]|[!@#$%^&*].*\w|\w[@#$%^&*]/.test(value);
  return !MEANT_FOR_GUESTS.test(label) && (isAssigned || isNoWord || looksRandom(value));
}

function weighLabelled(match: Match): Weight {
  const { value } = match;
  const label = lineBefore(match).slice(-40);
  if (STAND_IN.test(value) || NOT_A_VALUE.test(value) || PUBLIC_KEY_LABEL.test(label) || TEST_RESULT.test(label))
    return "pass";
  if (PART_OF_WORD.test(label)) return "pass";
  const isKey = value.length >= 16 && (looksRandom(value) || /^[0-9a-f-]{36}$/.test(value));
  return (PASSWORD_LABEL.test(label) ? isPassword(value, label) : isKey) ? "block" : "pass";
}

const signs: Sign[] = [
  {
    id: "secretlint",
    name: "a key or token",
    examples: { leak: "ghp_<<fake:36>>", lookalike: "Tokens start with ghp_ now." },
    pattern: SECRETLINT_KEYWORDS,
    locate: findWithSecretlint,
    weigh: unlessStandIn,
  },
  {
    id: "prefixed-key",
    name: "a key or token",
    examples: { leak: "gsk_<<fake:40>>", lookalike: "Paste sk-your-key-goes-right-here in." },
    pattern: new RegExp(String.raw`(?<![A-Za-z0-9_-])${anyOf(PREFIXES)}[\w-]{16,}(?:[.=+][\w=+-]{8,}){0,4}`),
    weigh: (match) =>
      (isPartOfAccountLink(match) && match.value.startsWith("AIza")) ||
      (/\/$/.test(lineBefore(match)) && /^(?:key-|re_|secret_|dapi|EAA|nl_|sk_|fw_)/.test(match.value))
        ? "pass"
        : ifRandom(match),
  },
  {
    id: "shaped-key",
    name: "a key or token",
    examples: { leak: "AKIA<<upper:16>>", lookalike: "ASIA PACIFIC RESULTS" },
    pattern: either(
      "",
      // AWS, Twilio, Mailchimp, Telegram, Airtable and Entra.
      /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b(?<!Credential=\w{20}|AccessKeyId=\w{20})|\bSK[0-9a-f]{32}\b|\bAC[0-9a-f]{32}:[0-9a-f]{32}\b|\b[0-9a-f]{32}-us\d{1,2}\b|(?<!\d)\d{8,10}:AA[\w-]{30,}/,
      /\bpat[A-Za-z0-9]{14}\.[0-9a-f]{64}\b|(?<![\w~.-])[\w~.]{3}\dQ~[\w~.-]{31,34}/,
      /(?:hooks\.slack\.com\/(?:services|workflows|triggers)|discord(?:app)?\.com\/api\/webhooks|webhook\.office\.com\/webhookb2)\/(?<leak>[\w/@-]{20,})/,
    ),
    weigh: unlessStandIn,
  },
  {
    id: "discord-token",
    name: "a key or token",
    examples: { leak: "M<<fake:23>>.<<fake:6>>.<<fake:27>>", lookalike: "Meet us on Discord.Tonight.Please" },
    pattern: /\b[MNO][A-Za-z\d]{23,25}\.[\w-]{6}\.[\w-]{27,}/,
    weigh: unlessStandIn,
  },
  {
    id: "labelled-prefix",
    name: "a key or token",
    examples: { leak: "acme_live_<<fake:24>>", lookalike: "pk_live_<<fake:24>>" },
    pattern: /(?<![\w/=-])(?!pk_|pub)[a-z]{2,12}_(?:live|prod|test|secret|sk|pat|key|token|api)_[A-Za-z0-9]{20,}/,
    weigh: (match) => (match.value.startsWith("cs_") ? "pass" : ifRandom(match)),
  },
  {
    id: "signed-token",
    name: "a signed token",
    examples: {
      leak: "eyJ<<fake:20>>.<<fake:30>>.<<fake:28>>",
      lookalike: "https://labs.example/in?t=eyJ<<fake:20>>.<<fake:30>>.<<fake:28>>",
    },
    pattern: /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,}/,
    // A link that signs a reader in or out carries one on purpose.
    weigh: (match) =>
      /https?:\/\/\S*$/.test(lineBefore(match)) &&
      !/(?:access_token|id_token|api_?key|bearer|authorization)=$/i.test(lineBefore(match))
        ? "pass"
        : "block",
  },
  {
    id: "private-key",
    name: "a private key",
    examples: { leak: "-----BEGIN PRIVATE KEY-----\n<<fake:64>>", lookalike: "Keep your private key safe." },
    pattern:
      /-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:\s{1,4}[A-Za-z-]{4,12}: [^\n]{1,100}){0,4}(?:(?:\s|\\n){0,4}[A-Za-z0-9+/=]{16,}){0,200}(?:(?:\s|\\n){0,4}[A-Za-z0-9+/=]{0,16}(?:\s|\\n){0,4}-----END [A-Z0-9 ]{0,40}-----)?|PuTTY-User-Key-File-\d:/,
    weigh: (match) =>
      match.value.endsWith("KEY-----") && !match.value.includes("END") && match.end < match.paragraph.length
        ? "warn"
        : "block",
  },
  {
    id: "password-in-url",
    name: "a password in an address",
    examples: {
      leak: "postgres://app:<<fake:12>>@db.labs.example",
      lookalike: "postgres://app:password@db.labs.example",
    },
    pattern: /:\/\/[^\s:/@?#]{0,100}:(?<leak>[^\s/@?#][^\s/?]{0,200})@[\w[]/,
    weigh: unlessStandIn,
  },
  {
    id: "authorization",
    name: "a credential",
    examples: { leak: "Bearer <<fake:32>>", lookalike: "Bearer certificates are rare now." },
    pattern:
      /(?:\bBearer|Authorization["']?: ?["']?(?:Basic|Token|token|Bot)|Cookie: ?[\w.-]{0,20}(?:sess|sid|SESS|auth|token)\w{0,12}=|\bcurl [^\n]{0,200}(?:-u|--user) ["']?[\w.@-]{1,60}:) ?(?<leak>[\w.~+/%-]{12,}={0,2})/,
    weigh: (match) => (/\d|=$/.test(match.value) || looksRandom(match.value) ? unlessStandIn(match) : "pass"),
  },
  {
    // A link for one reader may carry a key or a signature. One to an API, or one that grants writing, is not for readers.
    id: "key-in-api-url",
    name: "a credential in an address",
    examples: {
      leak: "https://api.labs.example/a?key=<<fake:24>>",
      lookalike: "https://labs.example/a?key=<<fake:24>>",
    },
    pattern:
      /(?:\/\/api\.|\/api\/|\/v\d\b)[^\s?]{0,200}\?(?:\S{0,200}&)?(?:key|appid)=(?<leak>[\w-]{20,})|[?&]sp=r?a?c?w\w{0,8}&\S{0,200}?\bsig=[\w%+/=]{20,}/,
    weigh: unlessStandIn,
  },
  {
    id: "credential-in-url",
    name: "a credential in an address",
    examples: {
      leak: "https://labs.example/a?api_key=<<fake:24>>",
      lookalike: "https://labs.example/a?api_key=redacted",
    },
    pattern:
      /[?&#](?:api[_-]?key|apiKey|access[_-]?token|refresh_token|private_token|auth_token|client_secret|secret(?:_key)?|access_key|password|passwd|subscription-key)=(?<leak>[^\s&#"'<>]{8,})/i,
    weigh: (match) => (isPartOfAccountLink(match) ? "pass" : unlessStandIn(match)),
  },
  {
    id: "labelled-credential",
    name: "a credential",
    examples: { leak: "password: <<fake:14>>", lookalike: "Your password is never stored." },
    pattern: new RegExp(
      String.raw`(?<![?&][\w.-]{0,40})(?:${anyOf(LABELS)}(?:_base)?["']? ?(?:=>|[:=：]| is:?)|(?:api|secret|access|auth) (?:key|token)|password(?=[ "'\x60])) ?["'\x60]?(?<leak>[^${ENDS_VALUE}]{5,500}[^${ENDS_VALUE}.)])`,
      "i",
    ),
    weigh: (match) => (/https?:\/\/\S*$/.test(lineBefore(match)) ? "pass" : weighLabelled(match)),
  },
];

export const secrets: Rule = {
  category: "secrets",
  fix: "Remove it, and revoke it if it is real: it has already been in a draft.",
  signs: signs.map((sign) => ({ ...sign, within: "both", isSecret: true })),
};
