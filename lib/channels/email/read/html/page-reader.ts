import { passageOf, type Passage, type Target } from "@/lib/message/surfaces/passage";
import { findQuotedLines } from "@/lib/message/surfaces/plain-text";
import { unite } from "@/lib/message/surfaces/ranges";
import { describingTexts, machineTexts, urlsOf } from "./attributes";
import {
  CODE,
  HEADINGS,
  isKnownElement,
  LINES,
  PARAGRAPHS,
  UNSHOWN,
  type Attributes,
  type HtmlListener,
} from "./elements";
import type { Css } from "./read-css";
import { Scope } from "./scope";
import { collapseWhitespace, LINE, PARAGRAPH, TextFlow } from "./text-flow";
import { Visibility } from "./visibility";

export interface Page {
  visible: Passage;
  /** Hidden text and alt text. */
  asides: Passage[];
  targets: Target[];
  unseen: string[];
  cssFeatures: Set<string>;
  imagesWithoutAlt: number;
  unreadable: string[];
}

const CODE_CLASS = /\bcode[-_]?block\b/i;
const QUOTE_CLASS = /\b(?:gmail_quote|yahoo_quoted)\b/;

/** A report that is set as one block of code, under its title, is the email's own text and no sample. */
function isAllCode({ text, code: [block], headings: [title] }: TextFlow): boolean {
  const opening = title?.start === 0 ? title.end : 0;
  return block?.end === text.length && text.slice(opening, block.start).trim() === "";
}

export class PageReader implements HtmlListener {
  private readonly visible = new TextFlow("html");
  private readonly page: Page = {
    visible: this.visible,
    asides: [],
    targets: [],
    unseen: [],
    cssFeatures: new Set(),
    imagesWithoutAlt: 0,
    unreadable: [],
  };
  private readonly visibility = new Visibility();
  private readonly strayTags = new Set<string>();
  private scope = new Scope(this.visible, null, 0);

  /** `holdsTag` finds merge tags, which must not be taken from places where a value would be markup. */
  constructor(private readonly holdsTag: (text: string) => boolean = () => false) {}

  get isConcealed(): boolean {
    return this.scope.isConcealed;
  }

  private get isShowing(): boolean {
    return this.scope.flow === this.visible;
  }

  open(name: string, attributes: Attributes): void {
    const outer = this.scope;
    const scope = new Scope(outer.flow, outer, PARAGRAPHS.has(name) ? PARAGRAPH : LINES.has(name) ? LINE : 0);
    this.scope = scope;

    this.applyVisibility(name, attributes);
    if (name === "br") scope.flow.lineBreak();
    else this.leaveGap();
    if (name === "style") scope.machineText = "style";
    else if (name === "script") scope.machineText = "script";
    else if (name === "xml" && scope.isConcealed) scope.machineText = "xml";
    else if (name === "svg" || name === "math") scope.isForeign = true;
    else if (name === "img" && attributes.alt === undefined) this.page.imagesWithoutAlt++;
    else if (scope.gap === 0 && !scope.isForeign && !isKnownElement(name)) this.noteStrayTag(name, attributes);

    this.applyMeaning(name, attributes);
    this.readAttributes(name, attributes);
  }

  /** Returns the passage that the text went to, if people can read it at all. */
  text(text: string): Passage | null {
    const { flow, machineText, isPreformatted, anchor } = this.scope;
    if (machineText === "style") this.readStyleSheet(this.visibility.addStyleSheet(text));
    else if (machineText) this.addUnseen(text);
    if (machineText) return null;

    const wasEmpty = flow.text === "";
    if (isPreformatted) flow.writeVerbatim(text);
    else flow.write(text);
    if (wasEmpty && flow !== this.visible && flow.text !== "") this.page.asides.push(flow);
    if (anchor) anchor.label += text;
    return flow;
  }

  close(_name: string): void {
    const { flow, marks, start } = this.scope;
    if (marks && flow.text.length > start) marks.push({ start, end: flow.text.length });
    this.leaveGap();
    this.scope = this.scope.outer ?? this.scope;
  }

  addUnseen(text: string): void {
    if (text.trim() !== "") this.page.unseen.push(text);
  }

  finish(): Page {
    const { page, visible } = this;
    for (const style of this.visibility.inlineStyles()) this.addStyle(style);
    for (const tag of this.strayTags) page.asides.push(passageOf("hidden", tag));
    for (const target of page.targets) target.label = collapseWhitespace(target.label).trim();
    if (isAllCode(visible)) visible.code = [];
    visible.quoted = unite([...visible.quoted, ...findQuotedLines(visible.text)]);
    return page;
  }

  private applyVisibility(name: string, attributes: Attributes): void {
    const { scope } = this;
    const effect = this.visibility.effectOn(name, attributes);
    if (effect === "preformatted" || name === "pre") scope.isPreformatted = true;
    if (scope.isConcealed) return;
    scope.isConcealed = effect === "concealed" || UNSHOWN.has(name);
    if (scope.isConcealed || (effect === "shrunk" && this.isShowing)) scope.flow = new TextFlow("hidden");
    else if (effect !== "shrunk" && !this.isShowing && this.visibility.mayEnlarge(name, attributes))
      scope.flow = this.visible;
  }

  private applyMeaning(name: string, attributes: Attributes): void {
    const { scope } = this;
    if (!scope.isCode && (CODE.has(name) || (attributes.class && CODE_CLASS.test(attributes.class)))) {
      scope.isCode = true;
      scope.marks = scope.flow.code;
    } else if (!scope.isQuoted && (name === "blockquote" || (attributes.class && QUOTE_CLASS.test(attributes.class)))) {
      scope.isQuoted = true;
      scope.marks = scope.flow.quoted;
    } else if (scope.gap === PARAGRAPH && HEADINGS.has(name)) {
      scope.marks = scope.flow.headings;
    } else if (name === "a" && !scope.anchor && attributes.href !== undefined) {
      scope.marks = scope.flow.linkLabels;
    }
    if (scope.marks) scope.start = scope.flow.nextOffset;
  }

  private readAttributes(name: string, attributes: Attributes): void {
    const { isCode: isInCode, isQuoted } = this.scope;
    for (const text of describingTexts(name, attributes)) this.page.asides.push(passageOf("alt", text));
    for (const text of machineTexts(attributes)) if (!this.holdsTag(text)) this.addUnseen(text);
    for (const { url, use } of urlsOf(name, attributes)) {
      const target = { url, use, label: "", isVisible: this.isShowing, isInCode, isQuoted };
      this.page.targets.push(target);
      if (use === "anchor") this.scope.anchor = target;
    }
  }

  private leaveGap(): void {
    const { flow, gap, isConcealed } = this.scope;
    flow.gap(gap);
    if (!isConcealed) this.visible.gap(gap);
  }

  /** A client hides `<think>` or `<no value>` as an unknown element, but it is still a trace of a fault. */
  private noteStrayTag(name: string, attributes: Attributes): void {
    const tag = `<${[name, ...Object.keys(attributes).filter((key) => attributes[key] === "")].join(" ")}>`;
    if (!name.includes(":") && !this.holdsTag(tag)) this.strayTags.add(tag);
  }

  private readStyleSheet(css: Css): void {
    this.addStyle(css);
    for (const text of css.texts) if (!this.holdsTag(text)) this.page.asides.push(passageOf("hidden", text));
  }

  private addStyle(css: Css): void {
    for (const feature of css.features) this.page.cssFeatures.add(feature);
    for (const url of css.urls) {
      if (url === "" || this.holdsTag(url) || /^data:/i.test(url)) continue;
      this.page.targets.push({ url, use: "resource", label: "", isVisible: false, isInCode: false, isQuoted: false });
    }
  }
}
