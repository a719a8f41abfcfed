// One-to-one mail through one, two and four processes on PostgreSQL, and how much of the time the write lock is held.
import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { createDatabase, startPostgres } from "@/lib/db/testing/postgres";
import { composeBatches } from "./ingest/messages";
import { allowOneToOne, startSmtpServer } from "./ingest/servers";
import { submitAll } from "./ingest/smtp-client";
import { ninelinkSender, relayingTo } from "./release/ninelink";
import { sendRound } from "./release/race";
import type { Sender } from "./release/sender";
import { startSink } from "./release/sink";
import { sized } from "./support/brief";
import { watchCores } from "./support/cpu-time";
import { note, percentile } from "./support/report";
import { ALL_ROUNDS, timeRounds } from "./support/rounds";

const MESSAGES = sized(1500, 150);
const SAMPLE_MS = 10;

const [sink, postgres] = [await startSink(), await startPostgres()];
const nextBatch = await composeBatches(MESSAGES, ALL_ROUNDS);

/** Looks at the lock again and again until `work` is done, and returns the share of looks that found it held. */
async function shareLocked(url: string, work: Promise<void>): Promise<number> {
  const client = new pg.Client(url);
  let [looks, held, isDone] = [0, 0, false];
  async function watch(): Promise<void> {
    await client.connect();
    for (; !isDone; await sleep(Math.random() * 2 * SAMPLE_MS), looks++)
      held += (await client.query("SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND granted")).rows.length;
    await client.end();
  }
  await Promise.all([watch(), work.finally(() => (isDone = true))]);
  return held / looks;
}

async function measure(processes: number): Promise<object> {
  const url = await createDatabase(postgres.url);
  const env = { ...relayingTo(sink.port), DATABASE_URL: url, NINELINK_MASTER_KEY: randomBytes(32).toString("hex") };
  const first = await startSmtpServer(env);
  const all = [first, ...(await Promise.all(Array.from({ length: processes - 1 }, () => startSmtpServer(env))))];
  try {
    const password = await allowOneToOne(first.server, MESSAGES * ALL_ROUNDS);
    const name = `Ninelink × ${processes}`;
    const mailboxes = all.map(({ smtpPort }) => ({ smtpPort, password }));
    const sender: Sender = {
      ...ninelinkSender(first.server),
      name,
      pids: () => [postgres.pid(), ...all.map(({ server }) => server.child().pid)],
      submit: () => submitAll(nextBatch(name), mailboxes),
    };
    const [held, busy]: [number[], number[]] = [[], []];
    const [figures] = await timeRounds([sender], MESSAGES, async () => {
      const shareBusy = watchCores();
      held.push(await shareLocked(url, sendRound(sink, sender, MESSAGES)));
      busy.push(shareBusy());
    });
    const median = (shares: number[]): number => Number(percentile(shares.slice(1), 0.5).toFixed(2));
    const [lockHeld, coresBusy] = [median(held), median(busy)];
    note(
      `${name}: the lock was held ${Math.round(lockHeld * 100)}% of the time, and the cores were busy ${Math.round(coresBusy * 100)}%`,
    );
    return { processes, rate: figures?.rate, cpuMs: figures?.cpuMs, lockHeld, coresBusy };
  } finally {
    for (const { server } of all) await server.stop();
  }
}

try {
  const results: object[] = [];
  for (const processes of sized([1, 2, 4], [1, 2])) results.push(await measure(processes));
  process.stdout.write(`${JSON.stringify({ job: "processes", results })}\n`);
} finally {
  sink.close();
  await postgres.stop();
}
