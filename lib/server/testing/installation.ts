import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readConfig, type Environment } from "@/lib/config/config";
import { borrowDatabase } from "@/lib/db/testing/postgres";
import { openApp } from "@/lib/server/open-app";
import { startServer, type ServerOptions } from "@/lib/server/start-server";
import type { Clock } from "@/lib/context/app";
import { apiClient } from "./api-client";
import { tokenFor } from "./token-for";

/** A clock that moves only when it is told to. */
export function manualClock(start = "2026-06-01T10:00:00Z") {
  let now = Date.parse(start);
  return { now: () => now, advance: (milliseconds: number) => void (now += milliseconds) };
}

/** An empty Ninelink in this process, on whichever database the tests are running on. `workers: []` leaves out the broker. */
export async function startInstallation({
  env,
  clock,
  data = mkdtempSync(join(tmpdir(), "ninelink-test-")),
  ...options
}: Partial<ServerOptions> & { env?: Environment; clock?: Clock; data?: string } = {}) {
  const database = env && "DATABASE_URL" in env ? undefined : await borrowDatabase();
  const environment = { DATABASE_URL: database?.url, NINELINK_LOG_LEVEL: "error", ...env };
  const app = await openApp(readConfig(environment, { data }), clock);
  const server = await startServer(app, { host: "127.0.0.1", port: 0, ...options });
  const newToken = (role: string, name: string, contracts?: string[]) => tokenFor(app, role, name, contracts);
  async function stop() {
    await server.stop();
    await app.db.close();
    await database?.giveBack();
    rmSync(data, { recursive: true, force: true });
  }
  return { ...apiClient(server.origin, newToken), app, newToken, stop };
}

export type Installation = Awaited<ReturnType<typeof startInstallation>>;
