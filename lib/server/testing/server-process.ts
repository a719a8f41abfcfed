import { execFile, spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readConfig, type Environment } from "@/lib/config/config";
import { packageRoot } from "@/lib/config/package-root";
import { freePort } from "@/lib/db/testing/postgres";
import { encoderSource } from "@/lib/encoder/encoder-source";
import { openApp } from "@/lib/server/open-app";
import { apiClient, eventually } from "./api-client";
import { tokenFor } from "./token-for";

export const BINARY = join(packageRoot, "dist", "ninelink.js");

/** The test runners set these. Benchmarks run the binary as users do. */
const NODE_FLAGS = process.env.TEST_NODE_FLAGS?.split(" ") ?? [];

/** A developer's own settings must never point a test at a real provider or database. */
export function cleanEnvironment(env: Environment = {}) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => name === "NINELINK_PAGES_URL" || !/^(NINELINK_|DATABASE_URL$|FORCE_COLOR$)/.test(name),
  );
  return {
    ...Object.fromEntries(inherited),
    NO_COLOR: "1",
    NINELINK_LOG_LEVEL: "error",
    // A folder that is named is never filled from the network.
    NINELINK_ENCODER: encoderSource(process.env).folder,
    ...env,
  } as unknown as NodeJS.ProcessEnv;
}

export const scratchFolder = () => mkdtempSync(join(tmpdir(), "ninelink-test-"));

/** Runs the built binary to its end. */
export function runNinelink(args: string[], env?: Environment) {
  return new Promise<{ status: number; stdout: string; stderr: string }>((resolve) => {
    execFile(
      process.execPath,
      [...NODE_FLAGS, BINARY, ...args],
      { env: cleanEnvironment(env), cwd: packageRoot, maxBuffer: 2 ** 28 },
      (error, stdout, stderr) => resolve({ status: error ? Number(error.code ?? -1) : 0, stdout, stderr }),
    );
  });
}

/** `ninelink serve` as a process of its own, which can be killed, frozen and started again. */
export async function startServerProcess({
  env,
  args = [],
  data: given,
  binary = BINARY,
}: { env?: Environment; args?: string[]; data?: string; binary?: string } = {}) {
  const [data, port] = [given ?? scratchFolder(), await freePort()];
  const origin = `http://127.0.0.1:${port}`;
  let child: ChildProcess;
  let output = "";
  const killAtExit = () => child.kill("SIGKILL");
  const isRunning = () => child.exitCode === null && child.signalCode === null;

  async function start() {
    child = spawn(process.execPath, [...NODE_FLAGS, binary, "serve", "--data", data, "--port", String(port), ...args], {
      env: cleanEnvironment(env),
      stdio: ["ignore", "pipe", "inherit"],
    });
    child.stdout!.on("data", (chunk) => (output += chunk));
    process.once("exit", killAtExit);
    child.once("exit", () => process.off("exit", killAtExit));
    await eventually(
      "the server to be ready",
      () => {
        if (!isRunning()) throw new Error("The server exited as it started.");
        return fetch(`${origin}/api/v1/health`).then(
          (response) => response.ok,
          () => false,
        );
      },
      60,
    );
  }

  async function kill(signal: NodeJS.Signals = "SIGKILL") {
    if (isRunning() && child.kill(signal)) await once(child, "exit");
    return child.exitCode;
  }

  /** As `ninelink token create` does it, without the second that a process takes to start. */
  async function newToken(role: string, name: string, contracts?: string[]) {
    const app = await openApp(readConfig(cleanEnvironment(env), { data }));
    return tokenFor(app, role, name, contracts).finally(() => app.db.close());
  }

  async function stop() {
    await kill();
    if (!given) rmSync(data, { recursive: true, force: true });
  }

  await start();
  return {
    ...apiClient(origin, newToken),
    data,
    newToken,
    start,
    kill,
    stop,
    child: () => child,
    output: () => output,
  };
}

export type ServerProcess = Awaited<ReturnType<typeof startServerProcess>>;
