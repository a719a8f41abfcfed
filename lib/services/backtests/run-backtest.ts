import { setImmediate as giveWay } from "node:timers/promises";
import type { NumberedContract } from "@/lib/approval/judge-again";
import type { Actor } from "@/lib/auth/actor";
import { countPast, listPast, type PastRow } from "@/lib/db/past-emails";
import type { Store } from "@/lib/db/store";
import type { App } from "@/lib/services/app";
import { baseOf, readableVersion } from "@/lib/services/contracts/stored-version";
import { judgePast, type Contest, type PastJudgement } from "./judge-past";
import { loadPastEmail, NEWEST, pastRows, type Place } from "./past-emails";
import { PAST_KINDS, type BacktestStep, type Outcome } from "./views";

const STEP_MS = 400;
const STEP_EMAILS = 1000;
const RECENT_EMAILS = 30;

async function judgeRow(store: Store, row: PastRow & Place, contest: Contest): Promise<PastJudgement | undefined> {
  await giveWay();
  const email = await loadPastEmail(store, contest.candidate.contract.id, row);
  return email && judgePast(email, contest);
}

const isWorthShowing = ({ kind, before, after }: Outcome): boolean =>
  before !== after || (kind !== "plan" && after === "block");

/**
 * One short step of a backtest. The caller asks for the next, so nothing is stored, any process can take any step,
 * and work stops when nobody is looking.
 */
export async function runBacktest(
  app: App,
  actor: Actor,
  input: { id: string; version: number; from?: Place },
): Promise<BacktestStep> {
  const { id, version, from } = input;
  const store = app.db.read;
  const { row: stored, ...candidate } = await readableVersion(store, actor, id, version);
  const contest = { candidate, base: await baseOf(store, stored) };
  const total = from ? null : await countPast(store, id);
  const deadline = performance.now() + STEP_MS;
  const results: (PastJudgement | undefined)[] = [];
  let next: string | null = null;
  for await (const row of pastRows(store, id, from ?? { kind: PAST_KINDS[0], seq: NEWEST })) {
    if (results.length >= STEP_EMAILS || (results.length > 0 && performance.now() > deadline)) {
      next = `${row.kind}-${row.seq}`;
      break;
    }
    results.push(await judgeRow(store, row, contest));
  }
  const judged = results.filter((result) => result !== undefined);
  const outcomes = judged.map(({ outcome }) => outcome);
  return {
    total,
    judged: judged.length,
    blocked: outcomes.filter(({ after }) => after === "block").length,
    skipped: results.length - judged.length,
    items: outcomes.filter(isWorthShowing),
    notChecked: [...new Set(judged.flatMap(({ notChecked }) => notChecked))],
    next,
  };
}

/** The newest plans, made up with imported mail where there are few. */
export async function judgeRecent(
  store: Store,
  candidate: NumberedContract,
  base: NumberedContract | undefined,
): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const kind of ["plan", "import"] as const) {
    for (const row of await listPast(store, kind, candidate.contract.id, NEWEST, RECENT_EMAILS - outcomes.length)) {
      const result = await judgeRow(store, { ...row, kind }, { candidate, base });
      if (result) outcomes.push(result.outcome);
    }
  }
  return outcomes;
}
