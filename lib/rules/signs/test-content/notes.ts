import { opensClause } from "@/lib/rules/scan/context";
import { isInChangelog, isQuotedInProse, unlessDiscussed, unlessQuoted } from "@/lib/rules/scan/mention";
import { either, wording, type Match, type Sign, type Weight } from "@/lib/rules/scan/sign";

const name = "a note to self or to a colleague";

const PASSAGE = "(?:bit|part|section|paragraph|line|sentence|intro|stat|figure|number)";

/** "TODO comments", "the TODO Group", and the Spanish word in a line of capitals. */
const NAMED_MARKER =
  /^(?:TODO|FIXME)(?:s\b| (?:comments?|[Ll]ists?|items?|apps?|[Gg]roup|notes?|markers?|and|or|in|is|are)\b| [A-ZÁÉÍÓÚ]{2,}\b)/;

function weighMarker(match: Match): Weight {
  if (NAMED_MARKER.test(match.value) || isQuotedInProse(match) || isInChangelog(match)) return "pass";
  // "Todo" is also a Spanish and a Portuguese word.
  if (
    /^(?:todo|TODO (?:os?|el|lo|los|un|um|que|est[eo]|isso|mundo|s[ue]u?)\b)/.test(match.value) &&
    !opensClause(match)
  )
    return "pass";
  if (opensClause(match) || /^\w+[:(]|TK/.test(match.value)) return "block";
  return /^\w+ [a-z]/.test(match.value) ? unlessDiscussed(match) : "pass";
}

export const NOTES: Sign[] = [
  {
    id: "note-marker",
    name,
    examples: { leak: "TODO: add the link", lookalike: "We cleared our TODO list." },
    pattern: either(
      "m",
      /(?<![\w.])(?:(?:TODO|FIXME)\b|(?:XXX|[Tt]odo|[Ff]ixme):)[^\n]{0,120}/,
      // A journalist's "to come".
      /\bTK(?: ?TK)+\b|(?<![A-Z][a-z]{2,20} )[[(]TK\b[^\n\])]{0,60}[\])]|(?<=[a-z:] )TK(?=[.,]| [a-z]|$)/,
    ),
    weigh: weighMarker,
  },
  {
    id: "note-to-self",
    name,
    examples: { leak: "Note to self: check the date.", lookalike: "Note to readers: we are closed on Monday." },
    pattern: wording(
      /\b(?:reminder to self|note to (?:self|editor|team|reviewer|designer|writer)|internal note|dev note) ?[:,—–-][^\n]{0,120}/,
      /\b(?:remove|delete|replace|fix|cut) (?:this|me|these)?[\w ]{0,30}before (?:sending|send|publishing|we send|this goes out)(?=[.!?)\]]|$)/,
      /\b(?:check|review|verify|confirm|approve|update|rewrite|proofread|fill in|swap) (?:this|these|the (?:numbers|figures|dates?|links?|stats?|price))[^\n.]{0,60} before (?:(?:it|this)(?: e-?mail| one)? goes out|we (?:send|hit send)(?: this| it)?(?=[.?!)\]]|$))/,
      /(?:^|[[(]|XXX:? )(?:fill (?:this )?in|(?:add|write|insert|finish) (?:the |an? )?(?:intro|link|copy|stats?|numbers|quote|image|this)(?: here)?) later\b/,
      /(?:^|[[(]|[—–-] )waiting (?:on|for) (?:final )?(?:copy|numbers|assets|legal|sign-?off) from\b|\b(?:numbers|figures|copy) not final\b/,
      String.raw`(?:^|[[(])(?:rewrite|reword|cut|tighten|expand) this ${PASSAGE}\b`,
      String.raw`(?:^|[\s[(])@\w+[:,]? (?:please|pls|can you|could you) (?:review|check|confirm|fix|update|verify) this ${PASSAGE}\b`,
    ),
    weigh: unlessQuoted,
  },
  {
    id: "query-in-brackets",
    name,
    examples: { leak: "Sales doubled (needs a source).", lookalike: "Sales doubled (check this out)." },
    pattern: wording(
      /[[(](?:@?\w+: )?needs? (?:an? )?(?:better |new |real )?(?:source|link|citation|quote|example|stat|headline|image)\b[^\n\])?]{0,100}[\])]/,
      /[[(](?:@?\w+[:,] )?(?:please |can you |pls )?(?:double[ -]|fact[ -])?(?:check|verify|confirm) (?:this|these|with (?:legal|finance|sales|product))\b(?! out)[^\n\])]{0,100}[\])]/,
      /(?:[[(]|\^\^? ?)is this (?:still )?(?:right|true|correct|accurate)\?/,
    ),
    weigh: unlessQuoted,
  },
];
