import { readFileSync } from "node:fs";
import { Worker } from "bullmq";
import { createTransport } from "nodemailer";
import { CONNECTIONS, FROM, personalise, type Reader } from "./sender";

const [redisPort, sinkPort, templatePath = ""] = process.argv.slice(2);
const template = readFileSync(templatePath, "utf8");
const pool = createTransport({
  host: "127.0.0.1",
  port: Number(sinkPort),
  pool: true,
  maxConnections: CONNECTIONS,
  maxMessages: Infinity,
});

const worker = new Worker<Reader>(
  "mail",
  async ({ data }) =>
    void (await pool.sendMail({ envelope: { from: FROM, to: data.address }, raw: personalise(template, data) })),
  // The short locks only spare the wait for a killed worker's jobs.
  {
    connection: { host: "127.0.0.1", port: Number(redisPort) },
    concurrency: CONNECTIONS,
    lockDuration: 4000,
    stalledInterval: 2000,
    maxStalledCount: 5,
  },
);
await worker.waitUntilReady();
process.send?.("ready");
