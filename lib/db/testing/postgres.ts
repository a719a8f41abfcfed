import { execFileSync, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync } from "node:fs";
import { rm } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { listenOnLoopback } from "@/lib/base/testing/listen";

const DEBIAN_VERSIONS = "/usr/lib/postgresql";
const NOBODY = 65534;

function programFolder() {
  const debian = existsSync(DEBIAN_VERSIONS)
    ? readdirSync(DEBIAN_VERSIONS).map((version) => join(DEBIAN_VERSIONS, version, "bin"))
    : [];
  const folder = [...debian, ...(process.env.PATH ?? "").split(delimiter)].find((candidate) =>
    existsSync(join(candidate, "initdb")),
  );
  if (!folder) throw new Error("PostgreSQL's initdb was not found. Install PostgreSQL 15 or later.");
  return folder;
}

export async function freePort() {
  const probe = createServer();
  const port = await listenOnLoopback(probe);
  await new Promise((closed) => probe.close(closed));
  return port;
}

async function query(url: string, text: string) {
  const client = new pg.Client(url);
  await client.connect();
  await client.query(text).finally(() => client.end());
}

/** A PostgreSQL server of our own, on loopback. `crash` and `start` lose it and bring it back. */
export async function startPostgres() {
  const [programs, folder, port] = [
    programFolder(),
    mkdtempSync(join(tmpdir(), "ninelink-postgres-")),
    await freePort(),
  ];
  // PostgreSQL refuses to run as root.
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  if (user.uid) chownSync(folder, NOBODY, NOBODY);
  const options = { ...user, cwd: folder, stdio: "ignore" as const };
  execFileSync(
    join(programs, "initdb"),
    ["-D", folder, "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"],
    options,
  );
  const url = `postgresql://postgres@127.0.0.1:${port}/postgres`;
  let server: ReturnType<typeof spawn>;

  async function start() {
    server = spawn(
      join(programs, "postgres"),
      ["-D", folder, "-p", String(port), "-h", "127.0.0.1", "-k", folder, "-N", "300"],
      options,
    );
    for (let tries = 0; ; tries++) {
      try {
        return await query(url, "SELECT 1");
      } catch (error) {
        if (tries > 600) throw error;
        await sleep(50);
      }
    }
  }

  async function crash() {
    if (server.exitCode === null && server.kill("SIGQUIT")) await once(server, "exit");
  }

  await start();
  // Vitest stops this as its last workers end, and takes them for stuck if its own thread is held for ten seconds.
  const stop = () => crash().then(() => rm(folder, { recursive: true, force: true }));
  return { url, start, crash, stop, pid: () => server.pid };
}

/** A new, empty database on a server. */
export async function createDatabase(serverUrl: string) {
  const name = `ninelink_${randomBytes(6).toString("hex")}`;
  await query(serverUrl, `CREATE DATABASE ${name}`);
  return Object.assign(new URL(serverUrl), { pathname: name }).href;
}

/** A new database where the tests are running on PostgreSQL, and undefined for SQLite. */
export async function testDatabaseUrl() {
  const serverUrl = process.env.NINELINK_TEST_POSTGRES_URL;
  return serverUrl ? createDatabase(serverUrl) : undefined;
}

const EMPTY_TABLES = `DO $$ DECLARE name TEXT; BEGIN
  FOR name IN SELECT tablename FROM pg_tables WHERE schemaname = current_schema() AND tablename <> '_prisma_migrations'
  LOOP EXECUTE format('DELETE FROM %I', name); END LOOP;
END $$`;

const spareUrls: string[] = [];

/** As `testDatabaseUrl`, but it may be an earlier test's, emptied. Making and migrating one costs more than most tests do. */
export async function borrowDatabase() {
  const url = spareUrls.pop() ?? (await testDatabaseUrl());
  if (url === undefined) return undefined;
  let givenBack: Promise<unknown> | undefined;
  return { url, giveBack: () => (givenBack ??= query(url, EMPTY_TABLES).then(() => spareUrls.push(url))) };
}
