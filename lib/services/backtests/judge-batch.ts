import { flipScreenFor } from "@/lib/approval/may-flip";
import { judgePast, openPast, type Contest, type PastEmail } from "./judge-past";
import type { Judged, Outcome } from "./views";

export interface Batch {
  contest: Contest;
  emails: PastEmail[];
}

export interface BatchResult {
  judged: number;
  items: Outcome[];
  notChecked: string[];
}

const isWorthShowing = ({ kind, before, after }: Outcome): boolean =>
  before !== after || (kind !== "plan" && after === "block");

/** The work of a backtest, and the entry of its threads. It reads no stored state. */
export default async function judgeBatch({ contest, emails }: Batch): Promise<BatchResult> {
  const screen = contest.base && flipScreenFor(contest.base, contest.candidate);
  const result = { judged: 0, items: [] as Outcome[], notChecked: new Set<string>() };
  const noteUnchecked = ({ notChecked }: Judged): void =>
    notChecked.forEach(({ clause }) => result.notChecked.add(clause));
  for (const email of emails) {
    const opened = await openPast(email, contest);
    if (!opened) continue;
    result.judged++;
    const screened = screen && opened.screen?.(screen);
    if (screened && !screened.mayFlip) {
      noteUnchecked(screened.partial);
      continue;
    }
    const { outcome, after } = await judgePast(email, opened, contest);
    if (email.kind === "plan") noteUnchecked(after);
    if (isWorthShowing(outcome)) result.items.push(outcome);
  }
  // An attachment that nobody can inspect is no clause.
  return { ...result, notChecked: [...result.notChecked].filter((clause) => clause.includes(".")) };
}
