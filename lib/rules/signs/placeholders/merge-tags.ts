import { lineAfter, lineBefore } from "@/lib/rules/scan/context";
import { isInChangelog, isPointedOut, unlessInChangelog, unlessPointedOut } from "@/lib/rules/scan/mention";
import { either, type Match, type Sign, type Weight } from "@/lib/rules/scan/sign";
import { namesField, wordsOf } from "./fields";

const name = "an unfilled merge tag";
const IDENTIFIER = String.raw`[A-Za-z_][\w.-]{0,60}`;

/** For delimiters that prose also uses: only a field's name inside them makes a tag. */
const ifField = (match: Match): Weight => (namesField(match.value) && !isInChangelog(match) ? "block" : "pass");

/** What braces hold in JSON, CSS, TeX, Markdown attributes and type notes. */
const NOTATION_IN_BRACES =
  /["':=;,]\s|^\$\d|^(?:alpha|beta|gamma|delta|epsilon|kappa|lambda|mu|micro|sigma|tau)$|^["'#.]|\\|^(?:Object|Number|String|Boolean|Function|Buffer|Array|and|or|return|break)$/;
const OPENS_NOTATION = /(?:::|\\[a-z]+|[\^_}]|\breplac(?:e|ing) )`?$/;

function weighSingleBraces(match: Match): Weight {
  const inside = match.value.slice(1, -1).trim();
  if (NOTATION_IN_BRACES.test(inside) || OPENS_NOTATION.test(lineBefore(match))) return "pass";
  if (wordsOf(inside).length > 5 || isPointedOut(match)) return "pass";
  if (namesField(inside)) return "block";
  const isTagOnTitle = lineBefore(match) === "" && /^[A-Z][A-Za-z]+$/.test(inside) && /^ [A-Z]/.test(lineAfter(match));
  const isVariable = /^(?:\d(?::\w+)?|[A-Za-z_][\w.[\]'":,]{2,})$/.test(inside) && !/^\w+(?:,[\w.]+)+$/.test(inside);
  return isVariable && !isTagOnTitle ? "block" : "pass";
}

function weighDollarName(match: Match): Weight {
  const isTicker = /^\$(?!NAME$)[A-Z]{1,5}$/.test(match.value);
  const isAmongOperators = /\$\w+, $/.test(lineBefore(match)) && /^,? (?:and )?\$[a-z]/.test(lineAfter(match));
  return namesField(match.value) && !isTicker && !isAmongOperators ? unlessPointedOut(match) : "pass";
}

export const MERGE_TAGS: Sign[] = [
  {
    id: "template-tag",
    name,
    examples: { leak: "Hi {{ first_name }},", lookalike: "The set {1, 2} has two members." },
    within: "both",
    pattern: either(
      "",
      // Handlebars, Mustache, Liquid, Jinja, Twig, Go, Blade and most mail platforms.
      /\{\{[^{}]{0,300}\}\}\}?|\{\{ ?[\w.#/$-]{2,60}\}?|(?<![{\w"':.])[A-Za-z_][\w.]{1,60} ?\}\}(?<!\{[^}]{0,300}\}\})/,
      /\{%[^%]{1,300}%\}|\{#[^#\n]{1,200}#\}|\{\*[^*\n]{1,200}\*\}/,
      // Salesforce, Smarty, Blade and Svelte.
      /\{(?:!!? ?\$?|\$|[@=]|#(?=(?:if|each|await|unless) ))[A-Za-z_][^{}\n]{0,200}\}/,
      // JavaScript, shells, FreeMarker, Velocity, Ruby, Thymeleaf and Power Automate.
      /(?:\$!?|[#%@])\{ ?[A-Za-z_#@:][^{}\n]{0,200}\}|\*\{[\w.]{1,60}\}/,
      // ERB, EJS, JSP, PHP and FreeMarker.
      /<%[^\n]{1,300}?%>|<\?(?:php\b|=)[^\n]{0,300}?(?:\?>|$)|<#(?:if|list|assign|else|include)\b[^>\n]{0,200}>/,
      // Mailchimp, Marketing Cloud and Template Toolkit.
      /\*\|[^|\n]{1,100}\|\*|%%[=[][^\n]{1,300}?[=\]]%%|%%[A-Za-z_][\w .:-]{0,60}%%|\[%[^%\n]{1,200}%\]|\[[#@][\w .]{1,60}[#@]\]/,
      // Python.
      /%\(\w{1,60}\)[-.\d]{0,5}[sdfr]/,
    ),
  },
  {
    id: "double-brackets",
    name,
    examples: { leak: "Hi [[first_name]],", lookalike: "The matrix is [[1, 2], [3, 4]]." },
    within: "both",
    pattern: /\[\[ ?[A-Za-z_$][^[\]\n]{0,100}\]\]/,
    weigh: unlessInChangelog,
  },
  {
    id: "encoded-tag",
    name,
    examples: { leak: "https://labs.example/?id=%7B%7Bid%7D%7D", lookalike: "https://labs.example/?q=a%20b" },
    within: "urls",
    pattern:
      /%(?:25)?7B%(?:25)?7B.{1,200}?%(?:25)?7D%(?:25)?7D|(?:\$|%24)%7B.{1,100}?%7D|(?:\*|%2A)%7C\w.{0,60}?%7C(?:\*|%2A)|%7B%(?:25|%).{1,200}?%7D|%5B%5B\w{1,60}%5D%5D|%3C%(?:25|%).{1,100}?%3E|[/=]%7B[A-Za-z_][\w.]{0,40}%7D/i,
  },
  {
    id: "encoded-blank",
    name,
    examples: { leak: "https://labs.example/users/:user_id", lookalike: "https://labs.example/users/41" },
    within: "urls",
    pattern: /(?:^|[/=])(?<leak>%5B[\w%-]{2,60}?%5D|%3C[\w%-]{2,60}?%3E|:[a-z]\w{1,30})(?=$|[/&?#])/i,
    weigh: (match) => (namesField(match.value.replace(/%\w\w/g, " ")) || /slug/i.test(match.value) ? "block" : "pass"),
  },
  {
    id: "single-braces",
    name,
    examples: { leak: "Hi {first_name},", lookalike: "Pick one of {1, 2}." },
    within: "both",
    pattern: /(?<![{$#%@*])\{ ?[^\s{}][^{}\n]{0,60}\}(?!\})/,
    weigh: weighSingleBraces,
  },
  {
    id: "template-logic",
    name,
    examples: { leak: "@if($user)", lookalike: "Follow @iffy for more." },
    pattern: either(
      "",
      /\{\w{1,40}, ?(?:plural|select),[^\n]{0,200}\}/,
      /\{(?:\/(?:if|foreach|each)|(?:if|foreach) \$[^}\n]{1,100})\}/,
      /#(?:if|foreach|set) ?\( ?!?\$[^\n]{1,100}\)/,
      /@(?:if|foreach|section|yield) ?\([^\n]{1,100}\)|@end(?:if|foreach)\b|@(?:Model|ViewBag|Html)\.[\w.]+/,
      /\bMERGEFIELD \S+|\[\w{1,40}, ?fallback=[^\]\n]{0,60}\]|\[if:\w[^\]\n]{0,60}\]/,
      /\bth:(?:text|href|if)=/,
    ),
  },
  {
    id: "percent-tag",
    name,
    examples: { leak: "Hi %FIRSTNAME%,", lookalike: "It is saved in %APPDATA% now." },
    within: "both",
    pattern: new RegExp(
      String.raw`(?<![\d%])%(?!(?:USERPROFILE|(?:LOCAL)?APPDATA|PATH|TE?MP|WINDIR|SystemRoot|ProgramFiles)%)(?![0-9A-Fa-f]{2}(?![A-Za-z]{2})|[0-9A-F]{2}[a-z])[A-Za-z_][\w.:|-]{1,60}%(?![0-9A-Fa-f]{2})`,
    ),
    weigh: unlessInChangelog,
  },
  {
    id: "spun-text",
    name: "a choice of wordings that was never made",
    examples: { leak: "{Hi|Hello|Hey} Noor,", lookalike: "Run it with --mode {fast|safe} set." },
    pattern: /(?<![\w:])\{[^\s{}|][^{}|\n]{0,80}(?:\|[^{}|\n]{1,80}){1,12}\}/,
    weigh: (match) => (/--\S+ $/.test(lineBefore(match)) ? "pass" : unlessPointedOut(match)),
  },
  {
    id: "format-field",
    name: "an unfilled format field",
    examples: { leak: "You have %d new messages.", lookalike: "Sales rose 5% in May." },
    pattern: /(?<![\w%)]|\d )%(?:\d\$[sd@]|[sdv@]|\.\d[f]|0\dd|[1-3](?=[,.!]| [a-z]))(?![\w%'’])/,
    weigh: unlessPointedOut,
  },
  {
    id: "marked-field",
    name,
    examples: { leak: "Hi <<First Name>>,", lookalike: "Elle a dit «Bonjour» hier." },
    within: "both",
    pattern: either(
      "",
      String.raw`<< ?${IDENTIFIER}(?: \w{1,20}){0,3} ?>>`,
      // Word's mail merge, whose marks are also French quotation marks.
      /«(?:\w{1,30}_\w{1,30}|[A-Z][a-z]{1,20}[A-Z]\w{1,30}|(?:First |Last )?Name|Vorname|Nachname|Anrede|Company|Prénom|Nom|Nombre)»/,
      String.raw`(?<![\w#@$~|:+])(?<mark>##|@@|\$\$|~~?|\|\||::|\+\+|#)${IDENTIFIER}\k<mark>(?!\w)`,
      /(?<!\w)__[A-Z][A-Z_]{1,40}__(?!\w)|\[\*\w{1,40}\*\]/,
      /\(\([A-Za-z_][\w ?]{1,60}\)\)/,
    ),
    weigh: ifField,
  },
  {
    id: "dollar-field",
    name,
    examples: { leak: "Hi $firstName,", lookalike: "Shares of $AAPL rose." },
    within: "both",
    pattern:
      /(?<![\w$])\$!?(?:[a-z][A-Za-z]{2,30}|[A-Z][A-Za-z]{1,30})(?:(?:[._]|->)[A-Za-z]\w{0,30}){0,4}\$?(?![\w{=(])|\$\([\w.]{2,40}\)/,
    weigh: weighDollarName,
  },
  {
    // SendGrid's substitution tags and Laravel's translation parameters.
    id: "substitution-tag",
    name,
    examples: { leak: "Hi -firstName-,", lookalike: "We are on first-name terms." },
    pattern:
      /(?<=^|\s)(?:-[A-Za-z_]{0,20}(?:[Nn]ame|email|city|url|link|date|company)-(?![\w-])|:(?:name|attribute|count|first_?[Nn]ame|user(?:name)?|date|amount|app_name)(?![\w:]))/,
    weigh: unlessPointedOut,
  },
];
