// Stores 10,000 emails of 20 KB through the API, proposes a stricter version, and backtests it as the approval page does.
import { setTimeout as sleep } from "node:timers/promises";
import { startServerProcess } from "@/lib/server/testing/server-process";
import type { BacktestStep } from "@/lib/services/backtests/views";
import { sampleEmail } from "./support/emails";
import { note, percentile, report, timeLanes } from "./support/report";

const EMAILS = Number(process.env.BENCH_EMAILS ?? 10_000);
/** One email in this many says what the new version forbids. */
const FAULTY_EVERY = 100;
const FAULT = "Our uptime was good.";
/** The top of the range seen for promptfoo 0.126 on two cores. It sends a beacon when it runs, so it is not run here. */
const PROMPTFOO_PER_SECOND = 166;

const server = await startServerProcess();
try {
  const notes = await server.contract({ people: 1 });
  await server.ok("founder", "POST /sending/pause", {});
  note(`Storing ${EMAILS} emails…`);
  await timeLanes(EMAILS, 8, (index) => {
    const { subject, text, html } = sampleEmail(index, 20_000, index % FAULTY_EVERY === 0 ? FAULT : "Hello,");
    const plan = notes.plan();
    return server.ok("agent", "POST /plans", { ...plan, artifact: { from: plan.artifact.from, subject, text, html } });
  });
  const stricter = notes.document({
    forbid: { terms: ["uptime", "worker state"], patterns: [String.raw`(?i)queue depth \d+`] },
  });
  const { version } = await server.ok("agent", "POST /contracts", stricter);

  const healthMs: number[] = [];
  let isRunning = true;
  async function watchHealth(): Promise<void> {
    for (; isRunning; await sleep(50))
      healthMs.push(1000 * (await timeLanes(1, 1, () => server.call(null, "GET /health"))));
  }

  const steps: BacktestStep[] = [];
  const watching = watchHealth();
  const seconds = await timeLanes(1, 1, async () => {
    do {
      const after = steps.at(-1)?.next;
      steps.push(
        await server.ok(
          "founder",
          `GET /contracts/${notes.id}/versions/${version}/backtest${after ? `?after=${after}` : ""}`,
        ),
      );
    } while (steps.at(-1)?.next);
  });
  isRunning = false;
  await watching;

  const judged = steps.reduce((total, step) => total + step.judged, 0);
  const flips = steps.flatMap(({ items }) => items).length;
  if (judged !== EMAILS || flips !== Math.ceil(EMAILS / FAULTY_EVERY))
    throw new Error(`Judged ${judged} emails, and found ${flips} flips.`);
  const [healthP50Ms, healthP99Ms] = [0.5, 0.99].map((share) => Number(percentile(healthMs, share).toFixed(1)));
  note(
    `${flips} flips in ${seconds.toFixed(1)} s. Meanwhile /health took ${healthP50Ms} ms at p50, and ${healthP99Ms} ms at p99.`,
  );
  report({
    job: "backtest",
    ninelink: judged / seconds,
    peer: PROMPTFOO_PER_SECOND,
    unit: "emails/s",
    peerName: "promptfoo (a stated baseline, not run here)",
    details: { emails: judged, flips, healthP50Ms, healthP99Ms },
  });
} finally {
  await server.stop();
}
