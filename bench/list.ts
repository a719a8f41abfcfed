// Imports a list of 500,000 and of a tenth of that, then admits an email to it, watching memory and answering times.
import { setTimeout as sleep } from "node:timers/promises";
import { startServerProcess, type ServerProcess } from "@/lib/server/testing/server-process";
import { listCsv } from "./support/emails";
import { peakMegabytes } from "./support/peak-memory";
import { note, report } from "./support/report";

const GOAL_MB = 500;

/** Times `work`, and the slowest answer to a read and to a pause meanwhile. */
async function watch(ninelink: ServerProcess, work: () => Promise<unknown>): Promise<string> {
  let isWorking = true;
  const progress = new Set<number>();
  async function slowest(call: () => Promise<unknown>): Promise<number> {
    let worstMs = 0;
    for (; isWorking; await sleep(100)) {
      const askedAt = performance.now();
      await call();
      worstMs = Math.max(worstMs, performance.now() - askedAt);
    }
    return Math.round(worstMs);
  }
  const watchers = Promise.all([
    slowest(async () => progress.add((await ninelink.ok("founder", "GET /audiences")).uploads[0]?.rows)),
    slowest(() => ninelink.ok("founder", "POST /sending/pause")),
  ]);
  const startedAt = performance.now();
  await work().finally(() => (isWorking = false));
  const seconds = ((performance.now() - startedAt) / 1000).toFixed(1);
  const [readMs, pauseMs] = await watchers;
  return `${seconds} s, slowest read ${readMs} ms, slowest pause ${pauseMs} ms, ${progress.size - 1} steps of progress, peak ${peakMegabytes(ninelink)} MB`;
}

let peak = 0;
for (const members of [50_000, 500_000]) {
  const ninelink = await startServerProcess();
  try {
    const notes = await ninelink.contract({ clauses: { audience: { maxRecipients: members } } });
    const file = Buffer.concat([...listCsv(members)]);
    note(
      `Importing ${members}: ${await watch(ninelink, () => ninelink.ok("founder", `PUT /audiences/${notes.id}`, file))}`,
    );
    peak = peakMegabytes(ninelink);
    note(
      `Admitting an email to them: ${await watch(ninelink, () => ninelink.ok("agent", "POST /plans", notes.plan()))}`,
    );
  } finally {
    await ninelink.stop();
  }
}
report({
  job: "list",
  ninelink: 500_000 / peak,
  peer: 500_000 / GOAL_MB,
  unit: "rows for each MB of peak memory",
  peerName: "the goal",
  details: { peakMegabytes: peak },
});
