import { setTimeout as sleep } from "node:timers/promises";
import { scratchFolder } from "@/lib/server/testing/server-process";
import { rm } from "node:fs/promises";
import { startNinelink, type NinelinkSender } from "./release/ninelink";
import { makeReaders } from "./release/sender";
import { startSink, untilDrained } from "./release/sink";
import { peakMegabytes } from "./support/peak-memory";
import { note } from "./support/report";

const sink = await startSink();

async function timed(work: Promise<unknown>): Promise<number> {
  const startedAt = performance.now();
  await work;
  return Math.round(performance.now() - startedAt);
}

/** The slowest answer to what the Emails screen asks for, until `work` is done. */
async function slowestAnswerMs({ server }: NinelinkSender, work: Promise<unknown>): Promise<number> {
  let [slowest, isDone] = [0, false];
  void work.finally(() => (isDone = true));
  for (; !isDone; await sleep(200)) slowest = Math.max(slowest, await timed(server.ok("founder", "GET /plans")));
  return slowest;
}

async function measure(people: number): Promise<number> {
  const folder = scratchFolder();
  const sender = await startNinelink({ folder, sinkPort: sink.port, readers: makeReaders(people) });
  try {
    sink.reset();
    const release = timed(sender.submit().then(() => sink.reaches(people)));
    const slowestMs = await slowestAnswerMs(sender, release);
    await untilDrained(sender);

    // Stop has most to do when nearly everyone is still queued.
    sink.reset();
    await sender.submit().then(() => sink.reaches(100));
    const stopMs = await timed(sender.server.ok("founder", `POST /plans/${sender.latestPlan()}/cancel`));
    note(
      `${people} recipients: ${await release} ms, peak ${peakMegabytes(sender.server)} MB, slowest answer ${slowestMs} ms, Stop ${stopMs} ms`,
    );
    return await release;
  } finally {
    await sender.stop();
    await rm(folder, { recursive: true, force: true });
  }
}

try {
  const [small, large] = [await measure(10_000), await measure(100_000)];
  process.stdout.write(
    `release-scale: 100,000 recipients take ${(large / small).toFixed(1)} times as long as 10,000\n`,
  );
} finally {
  sink.close();
}
