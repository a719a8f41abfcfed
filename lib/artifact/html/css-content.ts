const CSS_URL = /(?:url\(\s{0,9}["']?|@import\s{1,9}["'])([^"'()\s]+)/gi;
const GENERATED_TEXT = /(?<![\w-])content\s{0,9}:\s{0,9}["']([^"'\n]+)/gi;

/** What a style makes a client load. */
export function cssUrls(css: string): string[] {
  return css.includes("(") || css.includes("@") ? Array.from(css.matchAll(CSS_URL), ([, url = ""]) => url) : [];
}

/** The text that a style sheet adds to a page. */
export function cssText(css: string): string[] {
  return Array.from(css.matchAll(GENERATED_TEXT), ([, text = ""]) => text);
}
