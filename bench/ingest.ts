// Submits distinct 20 KB messages over SMTP to Ninelink, which judges and stores each, and to Mailpit, which stores it.
import { rmSync } from "node:fs";
import { join } from "node:path";
import MailComposer from "nodemailer/lib/mail-composer";
import { freePort } from "@/lib/db/testing/postgres";
import { scratchFolder, startServerProcess } from "@/lib/server/testing/server-process";
import { openSmtpClient } from "./ingest/smtp-client";
import { sampleEmail } from "./support/emails";
import { condaProgram, startPeer } from "./support/peers";
import { note, report, timeLanes } from "./support/report";

const MESSAGES = Number(process.env.BENCH_MESSAGES ?? 5000);
const CONNECTIONS = 8;
const FROM = "notes@garden.example";
/** Quoted-printable and the headers bring this to about 20 KB. */
const BODY_BYTES = 17_900;

const recipientOf = (index: number): string => `reader${index}@customers.example`;

async function compose(index: number): Promise<Buffer> {
  const { subject, text, html } = sampleEmail(index, BODY_BYTES);
  const message = await new MailComposer({
    from: FROM,
    to: recipientOf(index),
    subject,
    text,
    html,
    newline: "windows",
  })
    .compile()
    .build();
  return Buffer.from(`${message.toString("latin1").replace(/\r?\n/g, "\r\n").replace(/^\./gm, "..")}.\r\n`, "latin1");
}

async function submitAll(messages: Buffer[], port: number, password: string): Promise<number> {
  const clients = await Promise.all(Array.from({ length: CONNECTIONS }, () => openSmtpClient(port, password)));
  const seconds = await timeLanes(messages.length, CONNECTIONS, async (index, lane) =>
    clients[lane]?.send(FROM, recipientOf(index), messages[index] ?? Buffer.alloc(0)),
  );
  for (const client of clients) client.close();
  return messages.length / seconds;
}

function assertStored(name: string, count: number): void {
  if (count !== MESSAGES) throw new Error(`${name} holds ${count} of the ${MESSAGES} messages that it accepted.`);
}

async function measureNinelink(messages: Buffer[]): Promise<number> {
  const port = await freePort();
  const ninelink = await startServerProcess({ args: ["--smtp-port", String(port)] });
  try {
    const budget = { recipients: MESSAGES, per: "24h" };
    const { id } = await ninelink.contract({
      clauses: { audience: { direct: { domains: ["customers.example"] } }, release: { budget } },
    });
    // Mailpit passes nothing on, so neither does Ninelink here. The release benchmark measures that.
    await ninelink.ok("founder", "POST /sending/pause");
    const rate = await submitAll(messages, port, await ninelink.newToken("agent", "bench", [id]));
    await ninelink.kill();
    await ninelink.start();
    let stored = 0;
    for (let after: string | null = ""; after !== null;) {
      const page = await ninelink.ok("founder", `GET /plans?limit=200&state=staged${after && `&after=${after}`}`);
      stored += page.items.length;
      after = page.next;
    }
    assertStored("Ninelink, killed and started again,", stored);
    return rate;
  } finally {
    await ninelink.stop();
  }
}

async function measureMailpit(messages: Buffer[]): Promise<number> {
  const [folder, port, webPort] = [scratchFolder(), await freePort(), await freePort()];
  const flags = "--max 0 --disable-version-check --smtp-disable-rdns --smtp-auth-accept-any --smtp-auth-allow-insecure";
  const places = [
    "--smtp",
    `127.0.0.1:${port}`,
    "--listen",
    `127.0.0.1:${webPort}`,
    "--database",
    join(folder, "mail.db"),
  ];
  const mailpit = await startPeer(condaProgram("mailpit"), [...flags.split(" "), ...places], port);
  try {
    const rate = await submitAll(messages, port, "any");
    assertStored("Mailpit", (await (await fetch(`http://127.0.0.1:${webPort}/api/v1/messages?limit=1`)).json()).total);
    return rate;
  } finally {
    await mailpit.stop();
    rmSync(folder, { recursive: true, force: true });
  }
}

const messages: Buffer[] = [];
for (let index = 0; index < MESSAGES; index++) messages.push(await compose(index));
const bytes = Math.round(messages.reduce((total, { length }) => total + length, 0) / MESSAGES);
note(`Submitting ${MESSAGES} messages of ${bytes} bytes on ${CONNECTIONS} connections`);
const ninelink = await measureNinelink(messages);
const peer = await measureMailpit(messages);
report({
  job: "ingest",
  ninelink,
  peer,
  unit: "messages/s",
  peerName: "Mailpit",
  details: { messages: MESSAGES, bytes },
});
