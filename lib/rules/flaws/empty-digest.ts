import type { Reading } from "@/lib/message/draft";
import { covers } from "@/lib/message/surfaces/ranges";
import { either } from "@/lib/rules/scan/sign";
import { blockIf, FOOTER, hasMoreThanText, linesOf, namesDigest, type Flaw, type Line, type Place } from "./flaw";

const ITEMS =
  "(?:items|articles|stories|papers|posts|news|matches|entries|headlines|content|updates|themes|results|sources|releases|publications|studies|videos|highlights|signals|picks|topics|trends|repos|repositories|preprints|links|episodes|threads|tweets)";
/** It tells "No new posts today" from a promise, such as "No sponsored posts". */
const SOUGHT =
  "(?:new|notable|relevant|significant|major|recent|today|yesterday|week|last|past|period|window|found|available|selected|identified|published|fetched|collected|configured|match\\w+|met|passed|to (?:show|display|report))";
const NO_ITEMS = either(
  "i",
  String.raw`(?:^\W{0,6}|[—–:.,|·-] |\b(?:are|were) )No (?=.{0,80}\b${SOUGHT}\b)(?:[\w/-]+,? ){0,4}${ITEMS}\b`,
  String.raw`^\W{0,6}No (?:${ITEMS}\W*$|data (?:available|found|today))|(?<![\w.,])0 (?:\w+ ){0,2}${ITEMS}\b`,
  String.raw`\b${ITEMS}(?: \w+){0,2}: 0(?![.,]?\d)`,
  /(?:^\W{0,6}|[—–:.-] )Nothing (?:new|notable|matched|to (?:report|show|summari[sz]e))\b|\bunavailable today\b/,
  /(?:^\W{0,6}|[—–:] )(?:keine (?:\S+ )?(?:Artikel|Nachrichten|Meldungen|Beiträge)|(?:no hay|no se encontraron|sin) (?:\S+ )?(?:noticias|artículos|novedades)|aucune? (?:\S+ )?(?:article|actualité)|nenhuma? (?:\S+ )?(?:artigo|notícia)|нет (?:\S+ )?(?:новостей|статей))/,
  /^.{0,60}(?:暂无|暫無|没有|未发现|未找到|今日无|未能获取|未获取).{0,16}(?:内容|內容|新闻|新聞|资讯|文章|论文|更新|数据)|(?:共|精选|收录) ?0 ?[篇条]/,
  /(?:記事|ニュース|論文|更新)[はが](?:ありません|見つかりません)|(?:뉴스|기사|소식|논문)[이가]? 없/,
);
/** Whatever a digest collects. Elsewhere, "No new faults today" is good news. */
const NONE_COLLECTED = /^\W{0,6}No new (?:[\w-]+ ){1,3}(?:today|yesterday|this week|found)\W*$/i;
const COUNTS_NONE =
  /(?<![\w.,:$€£-])0 (?!errors|fail|warn)[a-z]{3,20}s\b|^[\p{L} -]{3,30}[:：] ?0 ?(?:$|[|·])|(?<!\d)0 ?[件篇条건]/u;
const COUNTS_SOME =
  /(?<![\w.,:-])[1-9]\d{0,2} [a-z]{3,20}s\b|\p{L}[:：] ?[1-9]\d{0,2}(?![\d:-])|[1-9]\d? ?[件篇条건]|\b(?:for|in) your\b/imu;
/** A note that would be an answer under one heading, and is a gap under many. */
const BARE_NOTE = /^\W{0,6}(?:None|Nothing|N\/A|暂无|无)(?!\w).{0,40}$|^.{0,20}(?:없음|なし)\)?$/;
/** A date, a label and a count, or what the digest looks for. */
const DETAIL = /^(?=.{0,80}$)(?:.*\b20\d\d\b|[^:]{1,30}: \d+$|(?:Topics|Keywords|Categories|Query): )/;

/** Room for a digest's title, motto and date, and no more. */
const LONGEST_SHELL = 300;
const LONGEST_NOTE = 250;
const LONGEST_EMPTY_DIGEST = 4000;
const MANY_SECTIONS = 3;

interface Section {
  heading: Line;
  /** Its lines that say there are no items. */
  notes: Line[];
  /** What is left without those, the date and the footer. */
  content: Line[];
}

function sectionsOf({ body, headings, linkLabels }: Reading): Section[] {
  const sections: Section[] = [];
  const lines = linesOf(body);
  for (const [place, line] of lines.entries()) {
    const { text, end } = line;
    const isLink = covers(linkLabels, end - 1);
    const section = sections.at(-1);
    const isFrame =
      (sections.length === 1 && !isLink && DETAIL.test(text)) ||
      ((sections.length === 1 || place >= lines.length - 3) && FOOTER.test(text));
    // A headline that is a link is an item, and needs nothing under it.
    if (!section || (covers(headings, end - 1) && !isLink)) sections.push({ heading: line, notes: [], content: [] });
    else if (text.length > LONGEST_NOTE) section.content.push(line);
    else if (NO_ITEMS.test(text) || (NONE_COLLECTED.test(text) && namesDigest(body))) section.notes.push(line);
    else if (!BARE_NOTE.test(text) && !isFrame) section.content.push(line);
  }
  return sections;
}

/** The first section may hold a motto, and the last a footer. Any other that has content makes the email worth sending. */
function findEmptyDigest(email: Reading): Place[] {
  const { body, headings, linkLabels } = email;
  if (body.text.length > LONGEST_EMPTY_DIGEST) return [];
  const [title, ...sections] = sectionsOf(email);
  const isDigest = namesDigest(body);
  if (!title || (!isDigest && (body.kind !== "html" || headings.length === 0))) return [];

  const isHollow = ({ content, notes: [note] }: Section): boolean =>
    content.length === 0 || (note !== undefined && content.every(({ start }) => start > note.start));
  const hollow = sections.filter(isHollow);
  if (!sections.slice(0, hollow.length < 2 ? undefined : -1).every(isHollow)) return [];
  const content = [title, ...sections].flatMap((section) => section.content);
  const shell = content.reduce((length, { text }) => length + text.length, 0);
  const items = content.filter(({ text, start }) => text.length > 30 && covers(linkLabels, start + 15));
  if (items.length > 1 || shell > (hollow.length >= MANY_SECTIONS ? 2 : 1) * LONGEST_SHELL) return [];

  const [note] = [title, ...sections].flatMap(({ notes }) => notes);
  const { start, end } = note ?? hollow[0]?.heading ?? title.heading;
  if (note && hollow.length >= MANY_SECTIONS) return [{ start, end, weight: "block" }];
  // "No new messages in your inbox" can be the news that the reader asked for.
  const isAnswer = /\byour?\b/i.test(body.text.slice(title.heading.end, end));
  const opensLine = note !== undefined && note.text.search(NO_ITEMS) === 0;
  if (note) return isDigest || opensLine ? [{ start, end, weight: blockIf(!isAnswer) }] : [];
  const isBare = isDigest && shell === 0 && linkLabels.length <= 2 && covers(headings, title.heading.start);
  return isBare || hollow.length >= MANY_SECTIONS ? [{ start, end, weight: blockIf(!hasMoreThanText(email)) }] : [];
}

/** A digest of a few lines that counts its items as none, or says so in its title. */
function findCountOfNone({ body }: Reading): Place[] {
  if (body.text.length > LONGEST_SHELL || !namesDigest(body) || COUNTS_SOME.test(body.text)) return [];
  const lines = linesOf(body);
  const note = lines.find(({ text }, place) => COUNTS_NONE.test(text) || (place === 0 && NO_ITEMS.test(text)));
  return note ? [{ start: note.start, end: note.end, weight: "block" }] : [];
}

export const EMPTY_DIGEST: Flaw = {
  id: "empty-digest",
  name: "headings with no news under them",
  fix: "When there is nothing to say, send nothing.",
  find: (email) => [...findEmptyDigest(email), ...findCountOfNone(email)],
};
