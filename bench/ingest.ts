// Submits distinct 20 KB messages over SMTP to Ninelink, which judges and stores each, and to Mailpit, which stores it.
import { composeMessages, CONNECTIONS, startMailpit, startNinelink, submitAll } from "./ingest/servers";
import { note, report } from "./support/report";

const MESSAGES = Number(process.env.BENCH_MESSAGES ?? 5000);

function assertStored(name: string, count: number): void {
  if (count !== MESSAGES) throw new Error(`${name} holds ${count} of the ${MESSAGES} messages that it accepted.`);
}

async function measureNinelink(messages: Buffer[]): Promise<number> {
  const ninelink = await startNinelink(MESSAGES);
  try {
    const rate = await submitAll(messages, ninelink);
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
  const mailpit = await startMailpit();
  try {
    const rate = await submitAll(messages, mailpit);
    assertStored("Mailpit", (await (await fetch(`${mailpit.api}/messages?limit=1`)).json()).total);
    return rate;
  } finally {
    await mailpit.stop();
  }
}

const messages = await composeMessages(MESSAGES);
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
