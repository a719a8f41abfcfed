import { DAY_MS } from "@/lib/base/duration";
import { OPEN_PLAN_STATES } from "@/lib/verdict/states";
import { IS_OPEN_PLAN } from "./plans";
import { fragment, selectAll, selectOne, type Fragment } from "./sql";
import type { Store } from "./store";

export interface Gauges {
  openPlans: { state: string; count: number; open: number }[];
  admitted: number;
  blocked: number;
  receipts: number;
  firstDueAt: number | null;
}

export async function readGauges({ sql }: Store, now: number): Promise<Gauges> {
  const found = await selectAll<Gauges["openPlans"][number]>(
    sql,
    fragment`SELECT "state", COUNT(*) AS "count", SUM("open") AS "open" FROM "Plan" WHERE ${IS_OPEN_PLAN} GROUP BY "state"`,
  );
  const tally = (clause: string): Fragment =>
    fragment`(SELECT COALESCE(SUM("plans"), 0) FROM "Tally" WHERE "startsAt" > ${now - DAY_MS} AND "clause" = ${clause})`;
  const totals = await selectOne<Omit<Gauges, "openPlans">>(
    sql,
    fragment`SELECT ${tally("")} AS "admitted", ${tally("*")} AS "blocked",
      (SELECT COALESCE(MAX("index") + 1, 0) FROM "Receipt") AS "receipts", (SELECT MIN("dueAt") FROM "Plan") AS "firstDueAt"`,
  );
  const openPlans = OPEN_PLAN_STATES.map(
    (state) => found.find((row) => row.state === state) ?? { state, count: 0, open: 0 },
  );
  return { admitted: 0, blocked: 0, receipts: 0, firstDueAt: null, ...totals, openPlans };
}
