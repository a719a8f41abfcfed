import { setImmediate as giveWay } from "node:timers/promises";
import { listPast } from "@/lib/db/past-emails";
import type { Store } from "@/lib/db/store";
import { judgePast, openPast, type Contest } from "./judge-past";
import { loadPastEmail, NEWEST } from "./past-emails";
import type { Outcome } from "./views";

const RECENT_EMAILS = 30;

/** The newest plans, made up with imported mail where there are few. */
export async function judgeRecent(store: Store, contest: Contest): Promise<Outcome[]> {
  const { id } = contest.candidate.contract;
  const outcomes: Outcome[] = [];
  for (const kind of ["plan", "import"] as const) {
    for (const row of await listPast(store, kind, id, NEWEST, RECENT_EMAILS - outcomes.length)) {
      await giveWay();
      const email = await loadPastEmail(store, id, { ...row, kind });
      const opened = email && (await openPast(email, contest));
      if (email && opened) outcomes.push((await judgePast(email, opened, contest)).outcome);
    }
  }
  return outcomes;
}
