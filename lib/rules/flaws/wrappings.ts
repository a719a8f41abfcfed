import type { Reading } from "@/lib/message/draft";
import { either } from "@/lib/rules/scan/sign";
import { blockIf, matchesIn, NOWHERE, spanOf, type Flaw } from "./flaw";

// What a model or a program put around the email, and nobody took off.

const FENCED = /^```(\w*)[ \r]*\n([^]*?)(?:^```\s*$|(?![^]))/gm;
const OPENS_DATA = /^\s*(?:\[\s*)?\{\s*["'][\w -]{1,40}["']\s*:/;
/** JSON that opens the email, or opens a line and goes on to a second key; or a body that is all a file's path, or Base64. */
const RAW_DATA = either(
  "g",
  OPENS_DATA,
  /^(?:\/[\w.-]{1,100}){2,20}\s*$|^[A-Za-z\d+/]{64}[A-Za-z\d+/=\r\n]*$/,
  String.raw`(?<=\n)(?:\[\s*)?\{\s*"[\w -]{1,40}": ?"[^\n]{0,2000},\s*"[\w -]{1,40}":`,
);
const SUBJECT_LINE =
  /^\*{0,2}(?:Subject(?: [Ll]ine)?|Betreff|Objet ?|Asunto):\*{0,2} (?!(?:Re|RE|Fwd?|FW|AW):)[^\n]+$(?!\n(?:From|To|Date|Sent):)/gm;
const OPENS_LETTER = /^\n+\W{0,2}(?:Hi|Hello|Dear|Hey|Hallo|Hola|Bonjour|Preview|Preheader|Body)\b/;

/** A block of Markdown or HTML that opens the email or is most of it, or data that is nearly all of it. */
function isFenced({ markdown, html, text }: Reading): boolean {
  const source = markdown ?? html ?? text ?? "";
  if (!source.includes("```")) return false;
  return [...source.matchAll(FENCED)].some(({ 0: block, 1: language = "", 2: content = "", index }) => {
    const share = block.length / source.length;
    if (/^(?:markdown|md|html)$/i.test(language)) return share > 0.5 || source.slice(0, index).trim() === "";
    return share > 0.8 && (OPENS_DATA.test(content) || (language === "" && /^##+ \S|^<(?:!DOC|html)/m.test(content)));
  });
}

/** A template that keeps the indent of the program around it is shown as code. */
const isIndented = ({ markdown }: Reading): boolean => /^\n* {4,}#{1,3} \S/.test(markdown?.slice(0, 200) ?? "");

export const WRAPPINGS: Flaw[] = [
  {
    id: "indented-email",
    name: "Markdown that is indented, and so shown as code",
    fix: "Take the indent off its lines.",
    find: (email) => (isIndented(email) ? [{ ...NOWHERE, weight: "block" }] : []),
  },
  {
    id: "fenced-email",
    name: "a code fence around the whole email",
    fix: "Take the fence off the model's answer.",
    find: (email) => (isFenced(email) ? [{ ...NOWHERE, weight: "block" }] : []),
  },
  {
    id: "raw-data",
    name: "a program's data in place of its text",
    fix: "Parse the data, and send the text that it holds.",
    find: ({ body }) => matchesIn(body, RAW_DATA).map((data) => ({ ...spanOf(data), weight: "block" })),
  },
  {
    id: "subject-in-body",
    name: "a subject line left in the body",
    fix: "Put it in the subject, and send only the letter as the body.",
    category: "modelResidue",
    // Among other headers it belongs to a forwarded message, and a file that is checked on its own has no other place for it.
    find: ({ body, from }) =>
      matchesIn(body, SUBJECT_LINE)
        .filter(({ index }) => index === 0 || body.text.slice(index - 2, index) === "\n\n")
        .map((line) => {
          const opensLetter =
            line.index === 0 ||
            line[0].startsWith("**") ||
            OPENS_LETTER.test(body.text.slice(spanOf(line).end).slice(0, 20));
          return { ...spanOf(line), weight: blockIf(from.length > 0 && opensLetter) };
        }),
  },
];
