import { fork, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Queue } from "bullmq";
import { freePort } from "@/lib/db/testing/postgres";
import { startPeer } from "../support/peers";
import { killGroup } from "./processes";
import type { Sender, Setup } from "./sender";

/** BullMQ at its fastest: small jobs added in bulk, and a worker that fills in a prebuilt message. */
export async function startBullmq({ folder, sinkPort, readers, template }: Setup): Promise<Sender> {
  const port = await freePort();
  const durably = ["--appendonly", "yes", "--appendfsync", "always", "--save", ""];
  const redis = await startPeer(
    "redis-server",
    ["--bind", "127.0.0.1", "--port", String(port), "--dir", folder, ...durably],
    port,
  );
  const templatePath = join(folder, "template.eml");
  writeFileSync(templatePath, template);
  const queue = new Queue("mail", { connection: { host: "127.0.0.1", port } });
  let worker: ChildProcess;

  async function startWorker(): Promise<void> {
    const args = [String(port), String(sinkPort), templatePath];
    worker = fork(new URL("bullmq-worker.ts", import.meta.url), args, {
      detached: true,
      execArgv: ["--import", "tsx"],
    });
    await once(worker, "message");
  }

  await startWorker();
  return {
    async submit() {
      await queue.addBulk(readers.map((data) => ({ name: "send", data })));
    },
    killAndRestart: () => killGroup(worker).then(startWorker),
    isDrained: async () => (await queue.getJobCountByTypes("waiting", "active")) === 0,
    async stop() {
      await queue.close();
      await killGroup(worker);
      await redis.stop();
    },
  };
}
