import type { Attributes } from "./elements";

/** `shrunk` text is too small to see, but unlike `concealed` text an element inside can enlarge it again. */
type Effect = "concealed" | "shrunk" | "preformatted";

const ZERO = String.raw`0(?:\.0+)?(?:[a-z]{2,3}|%)?(?![\w.])`;
const CONCEALS = new RegExp(
  String.raw`(?:^|[;\s])(?:display\s*:\s*none|visibility\s*:\s*hidden|opacity\s*:\s*${ZERO}|color\s*:\s*transparent)`,
  "i",
);
const COLLAPSES = new RegExp(String.raw`(?:^|[;\s])(?:max-)?(?:height|width)\s*:\s*${ZERO}`, "i");
const CLIPS = /overflow\s*:\s*hidden/i;
const SHRINKS = new RegExp(String.raw`font-size\s*:\s*(?:${ZERO}|[12]p[xt])`, "i");
const KEEPS_LINES = /white-space\s*:\s*pre/i;
const SETS_FONT_SIZE = /font(?:-size)?\s*:/i;
const SIMPLE_SELECTOR = /^[a-z\d]*[.#][\w-]+$/i;

function effectOf(declarations: string): Effect | undefined {
  if (CONCEALS.test(declarations) || (CLIPS.test(declarations) && COLLAPSES.test(declarations))) return "concealed";
  if (SHRINKS.test(declarations)) return "shrunk";
  return KEEPS_LINES.test(declarations) ? "preformatted" : undefined;
}

/** Whether an element may set a size of its own. A class might, so its text is taken to be seen. */
export function mayEnlarge(name: string, { style = "", size, class: classes }: Attributes): boolean {
  return SETS_FONT_SIZE.test(style) || classes !== undefined || (name === "font" && size !== undefined);
}

/** What inline styles, and rules for a single class or id, do to an element's text. */
export class Visibility {
  private readonly concealedSelectors = new Set<string>();
  private readonly effects = new Map<string, Effect | null>();

  /** Rules inside an at-rule are passed over, since they hold on some screens only. */
  addStyleSheet(css: string): void {
    let depth = 0;
    let selectors = "";
    let text = "";
    for (const piece of withoutComments(css).split(/([{}])/)) {
      if (piece === "{" && depth++ === 0) selectors = text;
      if (piece === "}" && depth > 0 && --depth === 0 && effectOf(text) === "concealed") this.conceal(selectors);
      text = piece;
    }
  }

  effectOn(name: string, { hidden, style, id, class: classes }: Attributes): Effect | null {
    if (hidden !== undefined) return "concealed";
    if (this.concealedSelectors.size > 0 && !style?.includes("display")) {
      const selectors = [`#${id ?? ""}`, ...(classes?.split(/\s+/).map((one) => `.${one}`) ?? [])];
      const isConcealed = (selector: string): boolean =>
        this.concealedSelectors.has(selector) || this.concealedSelectors.has(name + selector);
      if (selectors.some(isConcealed)) return "concealed";
    }
    if (style === undefined) return null;
    let effect = this.effects.get(style);
    if (effect === undefined) this.effects.set(style, (effect = effectOf(style) ?? null));
    return effect;
  }

  /** The distinct style attributes met so far. */
  inlineStyles(): string[] {
    return [...this.effects.keys()];
  }

  private conceal(selectors: string): void {
    for (const selector of selectors.split(/[,;]/)) {
      if (SIMPLE_SELECTOR.test(selector.trim())) this.concealedSelectors.add(selector.trim());
    }
  }
}

function withoutComments(css: string): string {
  return css.replace(/\/\*[^]*?(?:\*\/|$)|<!--|-->/g, "");
}
