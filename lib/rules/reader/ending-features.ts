const ENDING_BITS = 17;

const LONGEST_READ = 300;
const NEAR_WORDS = 5;

/** A Chinese, Japanese or Korean character, a word, a number or a mark. */
const TOKEN = /[ぁ-힣]|(?:(?![ぁ-힣])\p{L})+(?:['’][a-z]+)?|\d+|\S/gu;

/** Each run of capitals, small letters, other letters or digits, as one sign. */
const caseOf = (token = ""): string =>
  token
    .replace(/\p{Ll}+/gu, "a")
    .replace(/\p{Lu}+/gu, "A")
    .replace(/\p{Lo}+/gu, "x")
    .replace(/\d+/g, "0");

function slotOf(feature: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < feature.length; at++) hash = Math.imul(hash ^ feature.charCodeAt(at), 0x01000193);
  return Math.imul(hash ^ (hash >>> 16), 0x45d9f3b) >>> (32 - ENDING_BITS);
}

/** How a text ends: its last words, their last letters, and what its last sentence has left open. Training calls this too. */
export function endingFeatures(text: string): number[] {
  const sentence =
    text
      .slice(-LONGEST_READ)
      .split(/[.!?] |。/)
      .at(-1) ?? "";
  const tokens = sentence.match(TOKEN) ?? [];
  const near = tokens.slice(-1 - NEAR_WORDS).reverse();
  const words = near.map((token) => token.toLowerCase().replace(/\d+/, "0"));
  const [last = "", second = "", third = ""] = words;
  const lastCase = caseOf(near[0]);
  const length = tokens.length < 4 ? -tokens.length : 32 - Math.clz32(Math.min(tokens.length, 40));
  const open = [/\([^)]*$/, /“[^”]*$/, /(?:^|\s)"\w[^"]*$/].map((mark) => mark.test(sentence));
  const features = [
    last,
    `${last} ${lastCase}`,
    second,
    third,
    `${second} ${last}`,
    `${third} ${second}`,
    `${third} ${last}`,
    `${third} ${second} ${last}`,
    last.slice(-2),
    last.slice(-3),
    last.slice(-4),
    `${second} ${lastCase} ${last.slice(-1)}`,
    `${second} ${last.slice(-2)}`,
    `${second.slice(-2)} ${last.slice(-2)}`,
    `${Math.min(last.length, 9)} ${lastCase}`,
    `${length} ${lastCase}`,
    `${length} ${tokens[0]?.toLowerCase() ?? ""}`,
    `${caseOf(near[2])} ${caseOf(near[1])} ${lastCase}`,
    open.join(),
  ];
  return [...features.map((feature, kind) => `${kind} ${feature}`), ...words.slice(1)].map(slotOf);
}
