import { oncePerObject } from "@/lib/base/once-per-object";
import type { Range, Reading, Surface } from "@/lib/message/draft";
import { unite } from "@/lib/message/surfaces/ranges";
import { cautionIn, withSupport } from "./context";
import { firstOpinion } from "./first-stage";
import { isLatin, marginOf, MOST_DOUBTS, voiceOf, type ReaderModel, type SecondOpinion } from "./margin";
import { ownWordsOf } from "./own-words";
import { passagesOf } from "./passages";
import { BLOCKING_SCORE, WARNING_SCORE, type ReaderScores, type ScoredPassage } from "@/lib/message/reader-scores";

const MOST_KEPT = 200;

const ANSWERING_SUBJECT = /^\s*(re|fwd?|aw|sv):/i;

interface Doubt {
  text: string;
  opinion: number;
  caution: number;
  places: (Range & { surface: Surface })[];
}

function isProse({ kind, text }: Surface, draft: Reading): boolean {
  if (kind === "subject") return !ANSWERING_SUBJECT.test(text);
  return kind === "html" || kind === "hidden" || kind === "alt" || (kind === "text" && draft.markdown === null);
}

/** Less what a text part adds to a line of the body: a bullet, and the link's address. */
const bare = (text: string): string => text.replace(/https?:\S+|[^\p{L}]/gu, "");

const passagesIn = oncePerObject(({ text, kind }: Surface): Range[] => passagesOf(text, kind === "text"));

/** Distinct passages that the first stage doubts, the most suspect first. */
function doubtsIn(draft: Reading, model: ReaderModel): Doubt[] {
  const cautionAt = cautionIn(draft, passagesIn(draft.body));
  const doubts = new Map<string, Doubt>();
  // A text part repeats the body's headlines and code, with nothing to mark them as such.
  const borrowed: string[] = [];
  let bareBorrowed: Set<string> | undefined;
  const isBorrowed = (text: string): boolean => (bareBorrowed ??= new Set(borrowed.map(bare))).has(bare(text));
  const opinions = new Map<string, number>();
  /** The text part repeats most of the body, perhaps wrapped, so a passage is scored once. */
  function opinionOf(text: string, { start, end }: Range): number {
    const passage = text.slice(start, end).replaceAll("\n", " ");
    const opinion = opinions.get(passage) ?? firstOpinion(model.machinery, text, start, end);
    opinions.set(passage, opinion);
    return opinion;
  }
  for (const surface of new Set([draft.body, ...draft.surfaces.filter((each) => isProse(each, draft))])) {
    const isBody = surface === draft.body;
    const others = unite([...surface.code, ...(isBody ? draft.linkLabels : [])]);
    const passages = passagesIn(surface);
    // The rest of a long alt text is what the picture says, which may well be a chatbot's words.
    for (const passage of surface.kind === "alt" ? passages.slice(0, 1) : passages) {
      const range = ownWordsOf(surface.text, passage, others);
      if (isBody && range !== passage) borrowed.push(surface.text.slice(passage.start, passage.end));
      const opinion = range ? opinionOf(surface.text, range) : -Infinity;
      const caution = cautionAt(surface, passage);
      // The first stage has to make up the caution with its own share, or the encoder would be asked in vain.
      if (!range || opinion < model.doubtFrom + caution / (1 - model.encoderShare)) continue;
      const text = surface.text.slice(range.start, range.end).replace(/\s+/g, " ");
      const doubt = doubts.get(text) ?? { text, opinion, caution, places: [] };
      doubt.places.push({ ...range, surface });
      if (isBody || doubts.has(text) || !isBorrowed(text)) doubts.set(text, doubt);
    }
  }
  return [...doubts.values()].sort((a, b) => b.opinion - a.opinion);
}

/** Asks of each passage whether it was written for the reader, or is the machinery speaking. */
export async function readMeaning(
  draft: Reading,
  model: ReaderModel,
  secondOpinion: SecondOpinion,
): Promise<ReaderScores> {
  let [asked, unsettled] = [0, 0];
  const weighed: (Doubt & { margin: number })[] = [];
  for (const doubt of doubtsIn(draft, model)) {
    const { text, opinion, caution } = doubt;
    const isForEncoder = isLatin(text);
    const second = isForEncoder && ++asked <= MOST_DOUBTS ? await secondOpinion(text) : undefined;
    if (isForEncoder && second === undefined) unsettled++;
    weighed.push({ ...doubt, margin: marginOf(model, opinion, second) - caution });
  }
  const margins = withSupport(weighed.map(({ margin }) => margin));
  const passages: ScoredPassage[] = [];
  for (const [at, { text, places }] of weighed.entries()) {
    const score = Math.floor(100 / (1 + Math.exp(-(margins[at] ?? 0))));
    if (score < WARNING_SCORE) continue;
    const category = voiceOf(model, text);
    for (const { surface, start, end } of places) {
      // The subject of honest mail about a failure is as curt as a program's notice, and so is "Image unavailable".
      const isCurt = surface.kind === "subject" || surface.kind === "alt";
      const most = isCurt && category === "diagnostics" ? BLOCKING_SCORE - 1 : score;
      passages.push({
        surface: surface.kind,
        index: surface.index,
        start,
        end,
        category,
        score: Math.min(score, most),
      });
    }
  }
  return { model: model.name, passages: passages.sort((a, b) => b.score - a.score).slice(0, MOST_KEPT), unsettled };
}
