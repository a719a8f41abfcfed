import { overlaps } from "@/lib/rules/leak";
import { blockIf, canSpare, matchesIn, namesDigest, NOWHERE, spanOf, type Flaw } from "./flaw";

export const MARKDOWN =
  /(?<![\w*])\*\*[\p{L}\d$][^*\n]{0,200}(?<=\S)\*\*(?![\w*])|\[[^[\]\n]{1,200}\]\(https?:[^\s)]{1,2000}\)|(?:^#{2,4}|(?<![^])#|^#(?= (?!O[Ff] )\p{Lu}\S*(?: \S+){3})) \S[^\n]{0,100}|^```\w{0,20}$|^\|? ?:?-{3,80}:? ?\| ?:?-{3}[^\n]{0,100}/gmu;
const STAND_IN_LINK = /^https?:\/\/(?:www\.)?example\.(?:com|org|net)(?:\/|$)/;
const EMBEDDED_PART = /\b(?:src|background) ?= ?["']?cid:([^"'\s>]{1,900})/gi;

/** A `cid:` address is the part's id, percent-encoded (RFC 2392). */
const decoded = (id: string): string =>
  id.replace(/%([0-9a-f]{2})/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));

export const RENDERING: Flaw[] = [
  {
    id: "raw-markdown",
    name: "Markdown that was never rendered",
    fix: "Render it to HTML, or submit the email as Markdown.",
    find: ({ body, mergeUses, markdown }) => {
      if (body.kind !== "html") return [];
      const merged = mergeUses.filter(({ surface }) => surface === "html");
      return (
        matchesIn(body, MARKDOWN)
          .map(spanOf)
          .filter((span) => !merged.some(({ range }) => overlaps(range, { ...span, end: span.start + 1 })))
          // A writer of Markdown may have escaped it on purpose.
          .map((span) => ({ ...span, weight: blockIf(markdown === null) }))
      );
    },
  },
  {
    id: "empty-link",
    name: "a link that leads nowhere",
    fix: "Give the link its address, or remove it.",
    find: ({ links, body }) =>
      links
        .filter(
          ({ use, url, isVisible, isQuoted }) =>
            use === "anchor" && isVisible && !isQuoted && /^(?:#|https?:\/\/|mailto:|tel:)?$/.test(url),
        )
        .slice(0, 20)
        .map(({ url, label }, _, dead) => {
          const start = body.text.indexOf(label);
          const span = start === -1 ? NOWHERE : { start, end: start + label.length };
          return {
            ...span,
            weight: blockIf(url !== "#" && label !== "" && !canSpare(dead.length, links.length)),
          };
        }),
  },
  {
    id: "stand-in-links",
    name: "stories whose links all lead to a stand-in",
    fix: "Give each story its real address. If the stories are samples, do not send them.",
    find: ({ links, body, markdown }) => {
      const followed = links.filter(({ use, isVisible, isInCode }) => use === "anchor" && isVisible && !isInCode);
      // An HTML template often has "#" in its footer, but a writer of Markdown puts it only for a missing address.
      const dead = followed.filter(({ url }) => STAND_IN_LINK.test(url) || (url === "#" && markdown !== null)).length;
      return dead > 1 && 2 * dead > followed.length && namesDigest(body) ? [{ ...NOWHERE, weight: "block" }] : [];
    },
  },
  {
    id: "missing-image",
    name: "an embedded image whose part is missing",
    fix: "Attach the image, with the content id that its cid: address names.",
    find: ({ html, attachments, from }) => {
      if (html === null || !/cid:/i.test(html)) return [];
      const ids = new Set(attachments.map(({ contentId }) => contentId));
      const isMissing = [...html.matchAll(EMBEDDED_PART)].some(([, id = ""]) => !ids.has(id) && !ids.has(decoded(id)));
      return isMissing ? [{ ...NOWHERE, weight: blockIf(from.length > 0) }] : [];
    },
  },
  {
    id: "nul-byte",
    name: "a NUL byte, at which some mail clients cut the message",
    fix: "Remove it. It usually comes from a file that was read in the wrong encoding.",
    find: ({ markdown, text, html }) =>
      [markdown, text, html].some((part) => part?.includes("\0")) ? [{ ...NOWHERE, weight: "block" }] : [],
  },
];
