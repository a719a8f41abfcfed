import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { messageOf, Refusal } from "@/lib/base/refusal";
import { lockFolder } from "@/lib/db/lock-folder";
import { readCheckerSettings } from "@/lib/outbound/ask-checker";
import { readJudgeSettings } from "@/lib/outbound/judge/settings";
import type { App, Worker } from "@/lib/context/app";
import { sieveMembers } from "@/lib/services/audiences/sieve-members";
import { sweepMembers } from "@/lib/services/audiences/sweep-members";
import { reserveWorker } from "@/lib/services/installation/check-health";
import { repeatEvery } from "@/lib/context/repeat";
import { listenForSmtp } from "@/lib/smtp/listen-for-smtp";
import { closeThreads } from "./aside/threads";
import { createHttpServer } from "./http-server";
import { evidenceWorkers } from "./workers/evidence";
import { notificationWorkers } from "./workers/notifications";
import { sendingWorkers } from "./workers/sending";

const LAST_REQUESTS_MS = 5000;

const WORKERS: Worker[] = [
  ...sendingWorkers,
  reserveWorker,
  ...evidenceWorkers,
  ...notificationWorkers,
  repeatEvery("sweepMembers", 20_000, sweepMembers),
  repeatEvery("sieveMembers", 5000, sieveMembers),
];

export interface ServerOptions {
  host: string;
  port: number;
  smtpPort?: number;
  /** All of them unless given. */
  workers?: Worker[];
}

export interface RunningServer {
  origin: string;
  /** Lets open requests and attempts finish. The app stays open. */
  stop(): Promise<void>;
}

async function listen(server: Server, { host, port }: ServerOptions): Promise<void> {
  await once(server.listen(port, host), "listening").catch((error: unknown) => {
    throw new Refusal(
      "UNAVAILABLE",
      `Could not listen on ${host}:${port} (${messageOf(error)}). Choose another port with --port.`,
    );
  });
}

async function close(server: Server): Promise<void> {
  const impatience = setTimeout(() => server.closeAllConnections(), LAST_REQUESTS_MS);
  const idlers = setInterval(() => server.closeIdleConnections(), 50);
  await new Promise((closed) => server.close(closed));
  clearTimeout(impatience);
  clearInterval(idlers);
}

/** Serves the dashboard, the API and SMTP submission, and runs the broker. HTTP starts last, so health means ready. */
export async function startServer(app: App, options: ServerOptions): Promise<RunningServer> {
  // Half a set-up is refused now, and not when the first plan needs it.
  readJudgeSettings(app.config.environment);
  readCheckerSettings(app.config.environment);
  const unlock = app.config.databaseUrl ? undefined : lockFolder(app.config.dataFolder);
  const stops: (() => Promise<void>)[] = [];
  async function stop(): Promise<void> {
    await Promise.all(stops.splice(0).map((stopOne) => stopOne()));
    await closeThreads(app);
    unlock?.();
  }
  try {
    for (const worker of options.workers ?? WORKERS) stops.push(await worker(app));
    if (options.smtpPort !== undefined)
      stops.push(await listenForSmtp(app, { host: options.host, port: options.smtpPort }));
    const server = createHttpServer(app);
    await listen(server, options);
    stops.push(() => close(server));
    const { address, family, port } = server.address() as AddressInfo;
    const host = ["0.0.0.0", "::"].includes(address) ? "127.0.0.1" : family === "IPv6" ? `[${address}]` : address;
    return { origin: `http://${host}:${port}`, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
