import { execFileSync, spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { packageRoot } from "@/lib/config/package-root";
import { eventually } from "@/lib/server/testing/api-client";
import { note } from "./report";

/** The path of a program from conda-forge, installed on first use. It needs micromamba. */
export function condaProgram(name: string): string {
  const prefix = join(packageRoot, ".cache", "peers", name);
  const program = join(prefix, "bin", name);
  if (existsSync(program)) return program;
  note(`Installing ${name} from conda-forge`);
  try {
    execFileSync("micromamba", ["create", "-y", "-q", "-p", prefix, "-c", "conda-forge", name], {
      stdio: ["ignore", 2, 2],
    });
  } catch (cause) {
    throw new Error(`Could not install ${name}. Benchmarks get their peers with micromamba, which has to be on PATH.`, {
      cause,
    });
  }
  return program;
}

function isListening(port: number): Promise<boolean> {
  const socket = connect(port, "127.0.0.1");
  return once(socket, "connect")
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}

/** Starts a program, and waits until it listens on a loopback port. */
export async function startPeer(
  program: string,
  args: string[],
  port: number,
): Promise<{ child: ChildProcess; stop(): Promise<void> }> {
  const child = spawn(program, args, { stdio: "ignore" });
  process.once("exit", () => child.kill("SIGKILL"));
  await eventually(`${program} to listen`, () => isListening(port));
  return {
    child,
    async stop() {
      if (child.exitCode === null && child.kill("SIGKILL")) await once(child, "exit");
    },
  };
}
