import { groupBy } from "@/lib/base/group-by";
import type { Reading } from "@/lib/message/draft";
import { covers } from "@/lib/message/surfaces/ranges";
import { anyOf, either, list } from "@/lib/rules/scan/sign";
import {
  blockIf,
  hasMoreThanText,
  isOwnProse,
  linesOf,
  matchesIn,
  namesDigest,
  NOWHERE,
  sizeOf,
  spanOf,
  type Flaw,
  type Line,
  type Place,
} from "./flaw";
import { outlineOf } from "./outline";

const PART = anyOf(
  list(`
    title headline summary description abstract TL;DR why·it·matters takeaway takeaways key·takeaway key·takeaways analysis
    Titel Zusammenfassung Beschreibung titre résumé título resumen descripción resumo descrição riassunto samenvatting
    podsumowanie shrnutí özet ringkasan заголовок описание кратко 标题 標題 摘要 总结 简介 タイトル 要約 概要 제목 요약
  `),
);
/** What a program writes where it has no value. */
const NO_VALUE = anyOf(
  list(`
    N/A N/D k.A. unavailable no·data keine·Daten sin·datos sem·dados нет·данных н/д
    暂无 暫無 暂无数据 无数据 データなし 情報なし 데이터·없음 정보·없음
  `),
);
const FILLER = either(
  "i",
  String.raw`^\W{0,3}(?:\d+\. )?\(?(?:untitled|(?:no|unknown) ${PART}(?: (?:available|provided))?)\)?\.?$`,
  String.raw`^\W{0,3}${PART} ?[:：] ?[(（]?(?:${NO_VALUE}|unknown|\.\.\.|-|无|なし|없음)[)）]?[.。]?$`,
  /^(?:\d+\. )?[(（]?(?:(?:暂无|暫無|无|無)(?:标题|標題|摘要|简介|描述)|(?:タイトル|要約|概要)なし|(?:제목|요약) 없음)[)）。]?$/,
  /^(?:\d+\. )?\(?(?:ohne Titel|kein Titel|sans titre|sin título|sem título|senza titolo|без (?:названия|заголовка))\)?$/,
  /^(?:\d+\. )?(?:sample|test|mock|dummy|example) (?:article|story|paper|post|headline)(?: title)? #?\d+$/,
);
const LABEL = new RegExp(String.raw`^\W{0,3}${PART} ?[:：]$`, "i");
const FIELD = /^[^:：]{1,30}(?:: |：)\S/;
/** What follows an item's text, and is no part of it. */
const REFERENCE = /^\W{0,3}(?:(?:link|URL|source|published|链接|来源|リンク|링크) ?[:：]|read more\W*(?:$|http))/i;
/** A heading, a link, a bold title or a quotation in Markdown, with no words in it. */
const WORDLESS =
  /^#{2,4} *(?:\d+\. *)?$|(?<!!)\[(?:N\/A|None)?\]\(http|^ +- *$(?!\n +[^\s-])|^(?:[-*]|\d+\.) \*\*\*\*(?!\*)|^> *$(?!\n>)(?<=\n\n> *|^[^>\n].{0,300}\n> *)/gm;

const FEWEST_HOLLOW = 3;
const SHORTEST_SUMMARY = 50;

const mayHaveItems = ({ headings, linkLabels, markdown }: Reading): boolean =>
  headings.length + linkLabels.length >= FEWEST_HOLLOW || markdown !== null;

/** Items whose title or text is a default, or the headline again. A few among many only warn. */
function findHollowItems(email: Reading): Place[] {
  if (!mayHaveItems(email)) return [];
  const { body, headings, linkLabels, markdown } = email;
  const lines = linesOf(body);
  const isHeading = ({ start }: Line): boolean => covers(headings, start);
  const hollow = lines.filter((line, place) => {
    const above = lines[place - 1];
    if (above?.text === line.text) return isHeading(above) && line.text.length > 20;
    if (line.text.length > SHORTEST_SUMMARY || !isOwnProse(body, line.start)) return false;
    if (line.text === "..." || line.text === "N/A") return above !== undefined && isHeading(above);
    return FILLER.test(line.text);
  });
  const spans = [...hollow, ...(markdown?.match(WORDLESS) ?? []).map(() => NOWHERE)];
  if (spans.length < FEWEST_HOLLOW) return [];
  const weight = blockIf(2 * spans.length >= (headings.length > spans.length ? headings : linkLabels).length);
  return spans.map(({ start, end }) => ({ start, end, weight }));
}

/** "Summary:" with nothing after it, under one item in four or more. */
function findEmptyLabels(email: Reading): Place[] {
  if (!mayHaveItems(email)) return [];
  const { body, headings, linkLabels } = email;
  const lines = linesOf(body);
  const empty = lines.filter(({ text, start }, place) => {
    if (text.length > SHORTEST_SUMMARY || !LABEL.test(text) || covers(headings, start)) return false;
    const [above, below] = [lines[place - 1], lines[place + 1]];
    if (!isOwnProse(body, start)) return false;
    if (!below || LABEL.test(below.text) || REFERENCE.test(below.text)) return true;
    // A label may introduce a heading of its own, but not as the last of an item's fields.
    return covers(headings, below.start) && FIELD.test(above?.text ?? "");
  });
  if (empty.length < 2) return [];
  const items = (headings.length > empty.length ? headings : linkLabels).length;
  return empty.map(({ start, end }) => ({ start, end, weight: blockIf(4 * empty.length >= items) }));
}

/** Each item has the same small headings, and there is nothing under most of them. */
function findEmptyForms(email: Reading): Place[] {
  const { body, headings } = email;
  const { blank, levels, parents } = outlineOf(email);
  if (blank.length < FEWEST_HOLLOW || levels.length !== headings.length || hasMoreThanText(email)) return [];
  const small = new Set(headings.filter((_, at) => (levels[at] ?? "") > "<h2"));
  const empty = new Set(blank.filter((heading) => small.has(heading) && !parents.has(heading)));
  return [...groupBy(headings, ({ start, end }) => body.text.slice(start, end)).values()].flatMap((alike) => {
    const places = alike
      .filter((heading) => empty.has(heading))
      .map((heading): Place => ({ ...heading, weight: "block" }));
    return places.length >= FEWEST_HOLLOW && 2 * places.length > alike.length ? places : [];
  });
}

/** A shop may put one note under each product, but a digest's summaries differ unless a fallback wrote them. */
function findStockSummaries({ body, headings, linkLabels }: Reading): Place[] {
  if (!namesDigest(body)) return [];
  const summaries = linesOf(body).filter(
    ({ text, end }) => sizeOf(text) >= SHORTEST_SUMMARY && !covers(headings, end - 2) && !covers(linkLabels, end - 2),
  );
  const middle = summaries[Math.floor(summaries.length / 2)];
  const copies = summaries.filter(({ text }) => text === middle?.text);
  const isStock = copies.length > FEWEST_HOLLOW && copies.length >= 0.7 * summaries.length;
  return isStock ? copies.map(({ start, end }) => ({ start, end, weight: "block" })) : [];
}

const NO_FIGURE = new RegExp(String.raw`<td[^<>]{0,200}>(?:\s|<[^<>/]{1,200}>){0,20}\$?${NO_VALUE}%?\s{0,20}<`, "gi");
const HAS_NO_VALUE = new RegExp(NO_VALUE, "i");

/** A table of prices or scores in which no row has one. */
function findBlankTables({ html, body }: Reading): Place[] {
  if (!html || !HAS_NO_VALUE.test(body.text)) return [];
  const isBlank = (table: string): boolean => {
    const [blanks = 0, cells = 0, rows = 0] = [NO_FIGURE, /<td\b/gi, /<tr\b/gi].map((tag) => table.match(tag)?.length);
    return blanks > FEWEST_HOLLOW && blanks >= cells - rows;
  };
  const tables = html.split(/<\/?table\b/i);
  return tables.some(isBlank) ? [{ ...NOWHERE, weight: "block" }] : [];
}

const BLANK_FIELD = String.raw`[:：] ?\$?${NO_VALUE}(?![\p{L}\d]| \p{L})`;
const BLANK_FIELDS = new RegExp(`${BLANK_FIELD}(?:[^:：]{1,30}${BLANK_FIELD}){2,100}`, "giu");
const FILLED_FIELD = /(?:: |：)[-+$¥€£]{0,2}\d/g;
const FEWEST_BLANK_FIELDS = 9;

/** The same table as rows of "Price: N/A, Change: N/A". A form that somebody left blank has those too, but is no digest. */
function findBlankFields({ body }: Reading): Place[] {
  const runs = matchesIn(body, BLANK_FIELDS);
  const blanks = runs.reduce((count, [run]) => count + run.split(/[:：]/).length - 1, 0);
  if (blanks < FEWEST_BLANK_FIELDS) return [];
  const weight = blockIf(namesDigest(body) && blanks > (body.text.match(FILLED_FIELD)?.length ?? 0));
  return runs.map((run) => ({ ...spanOf(run), weight }));
}

const fix = "Find out why the step that fills them in gave nothing, and leave out what stays empty.";

export const HOLLOW_ITEMS: Flaw[] = [
  { id: "hollow-items", name: "items with no title or no text", fix, find: findHollowItems },
  { id: "empty-labels", name: "labels with nothing after them", fix, find: findEmptyLabels },
  { id: "empty-forms", name: "the same empty section in every item", fix, find: findEmptyForms },
  { id: "stock-summaries", name: "the same summary under every item", fix, find: findStockSummaries },
  { id: "blank-table", name: "a table with no figures in it", fix, find: findBlankTables },
  { id: "blank-fields", name: "rows with no figures in them", fix, find: findBlankFields },
];
