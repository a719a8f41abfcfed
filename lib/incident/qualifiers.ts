/** Words that narrow a statement. A conclusion keeps one by using any word of the same family. */
const FAMILIES = [
  /\b(may|might|could|possibl[ey]|perhaps|probabl[ey]|likely|appears?|seems?|apparently|reportedly|allegedly|suggests?|suspect(?:s|ed)?)\b/gi,
  /\b(some|most|several|a few|certain|partly|partial(?:ly)?|sometimes|usually|often|occasionally|rarely|a subset|part of)\b/gi,
  /\b(up to|at most|at least|as (?:many|much) as|approximately|roughly|nearly|almost|estimated|(?:about|around|over|under)(?= \W?\d))\b/gi,
  /\b(only|solely|if|unless|except|provided that|as long as|subject to|limited to|restricted to|other than)\b/gi,
  /\b(so far|for now|temporar(?:y|ily)|until|not yet|at present)\b/gi,
  /\b((?:in )?value(?= in| of)|in value|worth|in kind|in credits?|combined|equivalent)\b/gi,
  /\b(not|no|never|without|cannot|\w+n['’]t)\b/gi,
];
const NEGATION = FAMILIES.at(-1);
const NEGATIVE_IN_SENSE =
  /\b(none|nobody|nothing|neither|(?:fail|lack|miss|ban|forbid|refus|block|exclud|prohibit|absent|omit)\w*|(?:un|in|non-?)\w{3,}(?:ed|ble|ant|ent|id|own|ete))\b/i;
const SWEEPING =
  /\b(all|every(?:where|one|body|thing)?|always|entire(?:ly)?|whole|any(?:where|one)|nobody|nowhere|never)\b/gi;
const UNIVERSAL = new RegExp(
  String.raw`${SWEEPING.source}|\b(each|any|no|none|both|(\d+) of (?:the )?\3)\b|100 ?%`,
  "i",
);
/** "unauthorized automation": an adjective that picks out a part of its noun. */
const NARROWED_NOUN = /\b((?:un|non-?)[a-z]{3,}(?:ed|ble|ant|ent|al|id)|invalid|inactive)\s+([a-z]{3,})/gi;
const SMALL_WORDS = new Set(
  "the and for are was were that this with from have has had not its our their they been will here there".split(" "),
);

/** Figures, with 50K read as 50,000, and the stems of the words that carry meaning. */
function topicsOf(text: string): Set<string> {
  const figures = [...text.matchAll(/(\d[\d,]*(?:\.\d+)?)([km]\b)?/gi)].map(([, digits = "", scale = ""]) =>
    String(Number(digits.replaceAll(",", "")) * ({ k: 1e3, m: 1e6 }[scale.toLowerCase()] ?? 1)),
  );
  const words = (text.toLowerCase().match(/\p{L}{3,}/gu) ?? []).filter((word) => !SMALL_WORDS.has(word));
  return new Set([
    ...figures,
    ...words.map((word) =>
      word
        .replace(/^(?:un|in)(?=\p{L}{6})/u, "")
        .slice(0, 5)
        .replace(/s$/, ""),
    ),
  ]);
}

const matchesOf = (pattern: RegExp, text: string): string[] => text.match(pattern) ?? [];

function droppedFrom(sentence: string, conclusion: string): string[] {
  const keeps = (family: RegExp): boolean =>
    matchesOf(family, conclusion).length > 0 || (family === NEGATION && NEGATIVE_IN_SENSE.test(conclusion));
  const lower = conclusion.toLowerCase();
  const adjectives = [...sentence.matchAll(NARROWED_NOUN)]
    .filter(
      ([, adjective = "", noun = ""]) => lower.includes(noun.toLowerCase()) && !lower.includes(adjective.toLowerCase()),
    )
    .filter(([, , noun = ""]) => !SMALL_WORDS.has(noun.toLowerCase()))
    .map(([, adjective = ""]) => adjective);
  return [
    ...adjectives,
    ...FAMILIES.filter((family) => !keeps(family)).flatMap((family) => matchesOf(family, sentence)),
  ];
}

/**
 * How a conclusion goes beyond the English passage that it rests on. Only the sentences that the conclusion
 * restates are read. It is a word list, so it points at a word for the writer to weigh and changes no standing.
 */
export function findOverreach(passage: string, conclusion: string): { dropped: string[]; added: string[] } {
  const topics = topicsOf(conclusion);
  const restated = passage
    .split(/(?<=[.!?;])\s+/)
    .filter((sentence) => [...topicsOf(sentence)].some((topic) => topics.has(topic)));
  const added = restated.length > 0 && !UNIVERSAL.test(passage) ? matchesOf(SWEEPING, conclusion) : [];
  return {
    dropped: [...new Set(restated.flatMap((sentence) => droppedFrom(sentence, conclusion)))],
    added: [...new Set(added)],
  };
}
