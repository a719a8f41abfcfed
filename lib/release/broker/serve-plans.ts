import { SECOND_MS } from "@/lib/base/duration";
import { listDueAmong } from "@/lib/db/due";
import { updatePlan, type PlanRow } from "@/lib/db/plans";
import { nextReceiptIndex } from "@/lib/db/receipts";
import { ERASED_PLAN } from "@/lib/release/plan-operation";
import { sweepNextPage } from "@/lib/release/plan-sweep";
import { stopPlan } from "@/lib/release/stop-plans";
import type { Attempt, Turn } from "./attempt";
import { beginAttempts, readWaiting, type Waiting } from "./begin-attempts";
import type { LoadedPlans } from "./loaded-plans";
import { readPace } from "./pace";

const READ_AGAIN_MS = 5 * SECOND_MS;

export interface Served {
  attempts: Attempt[];
  /** The send rate allows no more before then. */
  pacedUntil: number;
}

/** Reads, in one round trip to PostgreSQL, the lines of as many plans as could fill the lanes. */
async function readFirstLines(turn: Turn, due: PlanRow[], most: number): Promise<Waiting[]> {
  let room = most;
  const first = due.filter(({ open }) => (room -= open) + open > 0);
  return Promise.all(first.map((plan) => readWaiting(turn, plan, most)));
}

/** Fills free lanes from the plans that are due, in the order in which they were loaded. */
export async function servePlans(turn: Turn, loaded: LoadedPlans, freeLanes: number): Promise<Served> {
  const { tx, acting, now } = turn;
  // A plan that is due may be one that the sweep is about to stop or hold.
  if (await sweepNextPage(tx, acting.app)) return { attempts: [], pacedUntil: 0 };
  const pace = await readPace(tx, turn.connection, now);
  const most = Math.min(freeLanes, pace.allowed);
  const line = [...loaded.keys()];
  const [due] = await Promise.all([listDueAmong(tx, line, now), nextReceiptIndex(tx)]);
  due.sort((a, b) => line.indexOf(a.seq) - line.indexOf(b.seq));
  const attempts: Attempt[] = [];
  const firstLines = await readFirstLines(turn, due, most);
  for (const [place, plan] of due.entries()) {
    const email = loaded.get(plan.seq);
    const room = most - attempts.length;
    if (room <= 0) break;
    if (email === "erased") await stopPlan(tx, acting, plan, "invalidated", [ERASED_PLAN]);
    else if (email === "unreadable") await updatePlan(tx, plan.seq, { dueAt: now + READ_AGAIN_MS });
    else if (email) {
      const waiting = firstLines[place] ?? (await readWaiting(turn, plan, room));
      attempts.push(...(await beginAttempts(turn, plan, { ...email, ...waiting }, room, due.length > 1)));
    }
  }
  turn.pacing.spend(now, attempts.length);
  return { attempts, pacedUntil: await pace.spend(attempts.length) };
}
