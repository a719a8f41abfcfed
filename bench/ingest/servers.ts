import { rmSync } from "node:fs";
import { join } from "node:path";
import MailComposer from "nodemailer/lib/mail-composer";
import { sampleEmail } from "@/bench/support/emails";
import { condaProgram, startPeer } from "@/bench/support/peers";
import { timeLanes } from "@/bench/support/report";
import { freePort } from "@/lib/db/testing/postgres";
import { scratchFolder, startServerProcess, type ServerProcess } from "@/lib/server/testing/server-process";
import { openSmtpClient } from "./smtp-client";

export const CONNECTIONS = 8;
const FROM = "notes@garden.example";
/** Quoted-printable and the headers bring this to about 20 KB. */
const BODY_BYTES = 17_900;

const MAILPIT_FLAGS =
  "--max 0 --disable-version-check --smtp-disable-rdns --smtp-auth-accept-any --smtp-auth-allow-insecure";

interface Mailbox {
  smtpPort: number;
  password: string;
}

const recipientOf = (index: number): string => `reader${index}@customers.example`;

/** Distinct messages with a text and an HTML part, ready for the wire. */
export async function composeMessages(count: number): Promise<Buffer[]> {
  const messages: Buffer[] = [];
  for (let index = 0; index < count; index++) {
    const { subject, text, html } = sampleEmail(index, BODY_BYTES);
    const built = await new MailComposer({ from: FROM, to: recipientOf(index), subject, text, html }).compile().build();
    const stuffed = built.toString("latin1").replace(/\r?\n/g, "\r\n").replace(/^\./gm, "..");
    messages.push(Buffer.from(`${stuffed}.\r\n`, "latin1"));
  }
  return messages;
}

/** Returns how many were accepted a second. */
export async function submitAll(messages: Buffer[], { smtpPort, password }: Mailbox): Promise<number> {
  const clients = await Promise.all(Array.from({ length: CONNECTIONS }, () => openSmtpClient(smtpPort, password)));
  const seconds = await timeLanes(messages.length, CONNECTIONS, async (index, lane) =>
    clients[lane]?.send(FROM, recipientOf(index), messages[index] ?? Buffer.alloc(0)),
  );
  for (const client of clients) client.close();
  return messages.length / seconds;
}

/** Judges by every default rule. Mailpit passes nothing on, so sending is paused: the release benchmark measures that. */
export async function startNinelink(recipients: number): Promise<ServerProcess & Mailbox> {
  const smtpPort = await freePort();
  const ninelink = await startServerProcess({ args: ["--smtp-port", String(smtpPort)] });
  const { id } = await ninelink.contract({
    clauses: {
      audience: { direct: { domains: ["customers.example"] } },
      release: { budget: { recipients, per: "24h" } },
    },
  });
  await ninelink.ok("founder", "POST /sending/pause");
  return { ...ninelink, smtpPort, password: await ninelink.newToken("agent", "bench", [id]) };
}

export async function startMailpit(): Promise<Mailbox & { api: string; stop(): Promise<void> }> {
  const [folder, smtpPort, webPort] = [scratchFolder(), await freePort(), await freePort()];
  const places = [
    "--smtp",
    `127.0.0.1:${smtpPort}`,
    "--listen",
    `127.0.0.1:${webPort}`,
    "--database",
    join(folder, "mail.db"),
  ];
  const mailpit = await startPeer(condaProgram("mailpit"), [...MAILPIT_FLAGS.split(" "), ...places], smtpPort);
  return {
    smtpPort,
    password: "any",
    api: `http://127.0.0.1:${webPort}/api/v1`,
    async stop() {
      await mailpit.stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
