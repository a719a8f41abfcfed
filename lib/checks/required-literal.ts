/** Syntax whose extent this does not work out: quoting, coded characters, and named classes. */
const NOT_UNDERSTOOD = /\\[QxpP0-7]|\[:|\[\^?\]/;
const TOKEN = /\\.|\[(?:\\.|[^\\\]])*\]|\{\d+(?:,\d*)?\}|\(\?[imsU-]+\)|./gs;
const QUANTIFIER = /^(?:[*+?]|\{\d)/;

/**
 * The longest plain text that every match of an RE2 pattern contains, in some letter case, or "" where none is sure.
 * The engine is slow, and most texts can be ruled out by a search for this.
 */
export function requiredLiteral(pattern: string): string {
  if (NOT_UNDERSTOOD.test(pattern)) return "";
  // Flags match nothing, and a quantifier after them applies to what came before.
  const tokens = (pattern.match(TOKEN) ?? []).filter((token) => !token.startsWith("(?"));
  let [longest, run, depth] = ["", "", 0];
  for (const [at, token] of tokens.entries()) {
    if (token === "|" && depth === 0) return "";
    if (token === "(") depth++;
    if (token === ")") depth--;
    const isPlain = depth === 0 && /^(?:[\w :;,'"@#%&=<>/!~-]|\\[.$?*+()[\]|/-])$/.test(token);
    run = isPlain && !QUANTIFIER.test(tokens[at + 1] ?? "") ? run + token.slice(-1) : "";
    if (run.length > longest.length) longest = run;
  }
  return longest;
}
