import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { createTransport } from "nodemailer";
import { afterAll, beforeAll, expect, test } from "vitest";
import { FROM, LEAK, REPLY } from "@/lib/admission/drop-in/testing/support-desk";
import { bounceOf } from "@/lib/channels/email/events/testing/reports";
import { newAccount } from "@/lib/channels/email/events/testing/signed-webhooks";
import { startSmtpProvider, type SmtpProvider } from "@/lib/channels/email/transports/testing/smtp-provider";
import { listDestinations } from "@/lib/db/destinations";
import { freePort } from "@/lib/db/testing/postgres";
import { evidenceCache } from "@/lib/incident/evidence-cache";
import { brokerWorker } from "@/lib/release/broker/run-broker";
import { startInstallation, type Installation } from "@/lib/server/testing/installation";
import { verifyAnswer } from "@/lib/services/receipts/testing/log";
import { eraseLaterMail } from "./erase-later-mail";
import { carryOutErasures, hasErasuresToDo } from "./erase-person";
import { filesHolding, tablesHolding } from "./testing/tables";

const [WREN, BO] = ["wren.quillon@reader.example", "bo@reader.example"];
const NAME = "Wren Quillon";
const DETAILS = /quillon|larchmere|7700\W?900482/i;
const LETTER = `Dear ${NAME},\n\nYour straw goes to 14 Larchmere Road, and the driver will ring 07700 900482 when he is near.`;
const CLAUSES = {
  audience: { direct: { domains: ["*"] } },
  release: { budget: { recipients: 1000, per: "day" } },
  escalate: { terms: ["refund"], wait: "1h" },
};

let ninelink: Installation;
let provider: SmtpProvider;
let notes: Awaited<ReturnType<Installation["contract"]>>;
let [token, smtpPort, serial] = ["", 0, 0];

beforeAll(async () => {
  [provider, smtpPort] = [await startSmtpProvider(), await freePort()];
  ninelink = await startInstallation({ smtpPort, workers: [brokerWorker] });
  notes = await ninelink.contract({ clauses: CLAUSES });
  token = await ninelink.newToken("agent", "desk", [notes.id]);
});
afterAll(async () => {
  await ninelink.stop();
  provider.close();
});

const base64 = (content: string | Buffer) => Buffer.from(content).toString("base64");
const eml = (headers: string, body = REPLY) =>
  `From: ${FROM}\r\n${headers}\r\nSubject: Straw ${++serial}\r\nDate: Mon, 1 Jun 2026 09:00:00 +0000\r\nContent-Transfer-Encoding: base64\r\n\r\n${base64(body)}\r\n`;
/** Each goes to a person of its own, so that none is taken for a repeat. */
const other = () => `other${++serial}@reader.example`;
const direct = (to: string[], artifact: object = {}, more = {}) =>
  notes.plan({ audience: { list: undefined, to }, artifact: { markdown: REPLY, ...artifact }, ...more });
const send = async (...plan: Parameters<typeof direct>) => {
  const { body, text } = await ninelink.call("agent", "POST /plans", direct(...plan));
  expect(body.state, text).toBeDefined();
  return body;
};
const finished = (plan: any) => {
  expect(plan.state, JSON.stringify(plan.findings)).toMatch(/staged|finished/);
  return ninelink.reaches(plan, "finished");
};
const sent = async (...plan: Parameters<typeof direct>) => finished(await send(...plan));
const approve = async ({ version }: { version: number }) =>
  void (notes.approved = await ninelink.operate({ action: "approveContract", contract: notes.id, version }));
const upload = () =>
  ninelink.ok(
    "founder",
    `PUT /audiences/${notes.id}`,
    `email,name,phone\n${WREN},${NAME},07700 900482\n${BO},Bo Tan,\n`,
  );
const importPast = (message: string) =>
  ninelink.call("reviewer", `POST /contracts/${notes.id}/past-mail?name=old.eml`, message);

/** The ways in that a program goes on using after somebody has been erased. */
async function mailThem() {
  await upload();
  await ninelink.ok("founder", `PATCH /audiences/${notes.id}`, { add: [{ email: WREN, name: NAME }] });
  await finished(await notes.submit({ artifact: { markdown: `Hello {{ recipient.name }},\n\n${REPLY}` } }));
  await sent([WREN], { subject: `For ${NAME}`, markdown: LETTER, recipientNames: { [WREN]: NAME } });
  await send([WREN], { markdown: `${LETTER}\n\n${LEAK}` });
  await sent([other()], {}, { audience: { list: undefined, to: [other()], cc: [WREN] } });
  const mail = { from: FROM, to: `${NAME} <${WREN}>`, text: `${NAME}, tomatoes want a sunny wall and steady water.` };
  await createTransport({ host: "127.0.0.1", port: smtpPort, auth: { user: "any", pass: token } })
    .sendMail({ ...mail, subject: "Tomatoes", messageId: `<${++serial}.${WREN}>` })
    .catch(({ responseCode }) => expect(responseCode).toBe(550));
  const byResend = {
    ...mail,
    subject: "Beans",
    text: `Sow the beans after the last frost, ${NAME}.`,
    tags: [{ name: "who", value: "quillon" }],
  };
  await ninelink.call(token, "POST /emails", byResend, { "idempotency-key": `beans/${WREN}/${serial}` });
  const mcp = new Client({ name: "test", version: "1" });
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  await mcp.connect(new StreamableHTTPClientTransport(new URL("/mcp", ninelink.origin), { requestInit }));
  const plan = direct([WREN], { markdown: `Prune the apple trees in winter, ${NAME}.`, answering: `When? ${NAME}` });
  expect((await mcp.callTool({ name: "submit_plan", arguments: plan })).isError).toBeFalsy();
  await mcp.close();
  await ninelink.ok("sync", "POST /answers", { address: WREN, text: `Thanks. ${NAME}` });
  await importPast(eml(`To: ${NAME} <${WREN}>`, LETTER));
  await ninelink.ok("founder", "POST /events/reports", bounceOf(WREN, "4.2.2", `m${++serial}@garden.example`));
}

async function mentionThemToOthers() {
  const attached = (filename: string, content: string | Buffer) => ({
    attachments: [{ filename, content: base64(content) }],
  });
  const link = `https://garden.example/?next=${encodeURIComponent(`/account?email=${encodeURIComponent(WREN)}`)}`;
  for (const artifact of [
    { answering: `Please copy in ${NAME}, at ${WREN}.` },
    { subject: `About ${WREN}` },
    { markdown: `${REPLY} [The account](${link})` },
    { markdown: undefined, html: `<p>${REPLY}</p><!-- ${WREN.replace("@", "&#64;")} -->` },
    { replyTo: WREN },
    attached("people.csv", `name,email\n${NAME},${WREN}\n`),
    attached("card.vcf", Buffer.from(`BEGIN:VCARD\nFN:${NAME}\nEMAIL:${WREN}\nEND:VCARD`, "utf16le")),
    attached("forwarded.eml", eml(`To: ${BO}`, `Ask ${WREN} about it.`)),
    attached("export.bin", `\0\x01${WREN}\0`),
  ]) {
    const plan = await send([other()], artifact);
    if (plan.state === "staged") await ninelink.reaches(plan, "finished");
  }
  await send([other()], {}, { notes: `Asked for by ${WREN}` });
  await finished(await notes.submit({ artifact: { markdown: `${REPLY} Thanks go to ${WREN}.` } }));
  await ninelink.ok("founder", "PUT /audiences/guests", `email,invited_by\n${BO},${WREN}\n`);
  await importPast(eml(`To: ${BO}\r\nCc: ${WREN}`));
  await ninelink.operate({ action: "removePastMail", contract: notes.id });
  await importPast(eml(`To: ${BO}`, `${REPLY} Ask ${WREN}.`));
}

async function complainAndDecide() {
  const excerpt = `Shame on you, ${NAME}, for leaving the straw at 14 Larchmere Road out in the rain.`;
  const rude = await sent([WREN], { subject: `${NAME}'s wet straw`, markdown: excerpt });
  const quote = `Never scold ${NAME} (${WREN}) again.`;
  await approve(await ninelink.ok("reviewer", "POST /never-again", { plan: rude.id, quote, excerpt }));
  const blocked = await send([WREN], { markdown: `The label for ${NAME} says [Your Name] at 14 Larchmere Road.` });
  await approve(await ninelink.ok("reviewer", "POST /this-was-fine", { plan: blocked.id, reach: "sentence" }));
  await ninelink.ok("reviewer", "POST /corrections", {
    contract: notes.id,
    quote: `${WREN} wants no jokes.`,
    hold: false,
  });

  const meanings = [{ rule: `Never blame ${NAME}.`, mistakes: [`${NAME} is to blame for the late straw.`] }];
  const forbid = { terms: [`ask ${WREN} instead`], meanings };
  const { version } = await ninelink.ok("agent", "POST /contracts", notes.document({ forbid }));
  await ninelink.ok("founder", `POST /contracts/${notes.id}/versions/${version}/decline`, {
    reason: `It names ${WREN}.`,
  });
  expect(await send([WREN], { markdown: `${NAME}, your refund is on its way to you.` })).toMatchObject({
    holdCause: "escalation",
  });
  await ninelink.ok("founder", "POST /destinations", { channel: "email", to: WREN, from: FROM });
  await ninelink.ok("founder", "POST /sending/tests", { from: FROM, to: WREN });
  return rude;
}

/** Each has the person in one place alone. */
async function openIncidents(about: { id: string }) {
  const asEmail = (message: string) => ({ exhibits: [{ name: "sent.eml", kind: "email", base64: base64(message) }] });
  const asText = (kind: string, text: string) => ({ exhibits: [{ name: "notes.txt", kind, text }] });
  const link = `<a href="https://garden.example/u?e=${encodeURIComponent(WREN)}">Your account</a>`;
  for (const packet of [
    ...["Cc", "Reply-To", "Delivered-To"].map((header) => asEmail(eml(`To: ${BO}\r\n${header}: ${NAME} <${WREN}>`))),
    asEmail(eml(`To: ${BO}\r\nContent-Type: text/html`, `<p>${REPLY} ${link}</p>`)),
    asText("text", eml(`To: ${BO}`, `Ask ${WREN}.`)),
    asText("chat", `[2026-06-01 09:00] Kim: ${NAME} rang from 07700 900482.`),
    asText("export", `recipient,status,name\n${WREN},bounced,${NAME}\n${BO},delivered,Bo\n`),
    { edition: { artifact: { eml: base64(eml(`To: ${BO}\r\nCc: ${WREN}`)) } } },
    { id: "wren-quillon-got-a-trace", title: `${NAME} got a trace` },
  ])
    await ninelink.ok("writer", "POST /incidents", { id: `case-${++serial}`, title: "A wrong email", ...packet });
  return ninelink.ok("writer", `POST /plans/${about.id}/incident`);
}

async function meetRefusals() {
  const settings = { kind: "smtp", host: "127.0.0.1", port: provider.port };
  const { ticket } = await ninelink.ok("founder", "POST /sending/tests", { from: FROM, to: BO, settings });
  await ninelink.operate({ action: "changeTransport", ticket });
  provider.onMessage = () => `550 5.1.1 Their mail is forwarded to ${WREN}, who is unknown`;
  await sent([other()]);
  provider.onCommand = (line) =>
    line.startsWith("MAIL") ? `530 5.7.0 Authentication required for ${WREN}` : undefined;
  await ninelink.reaches(await send([other()]), "held");
  [provider.onCommand, provider.onMessage] = [() => undefined, () => undefined];

  const account = newAccount("sendgrid");
  await ninelink.ok("founder", "PUT /webhooks/sendgrid/secret", { secret: account.secret });
  const event = { event: "bounce", email: WREN, reason: `No mailbox for ${NAME}`, timestamp: 1, sg_message_id: "a.b" };
  const { body, headers } = account.sign([event], Date.now());
  expect((await ninelink.call(null, "POST /webhooks/sendgrid", body, headers)).body.unmatched).toBe(1);
  await ninelink.ok("founder", "POST /suppressions", { address: WREN });
}

async function holders() {
  return [...(await tablesHolding(ninelink, DETAILS)), ...filesHolding(ninelink, DETAILS)];
}

test("a person who came in by every way is in no table and no file once erased", { timeout: 180_000 }, async () => {
  await mentionThemToOthers();
  await mailThem();
  const incident = await openIncidents(await complainAndDecide());
  await meetRefusals();
  const unrelated = await sent([other()], { markdown: "Marigolds keep whitefly off the tomatoes." });
  expect(await holders()).toEqual(
    expect.arrayContaining([
      ...["AudienceMember", "Suppression", "Plan", "Delivery", "Record", "Correction", "ContractVersion", "Incident"],
      expect.stringMatching(/\.eml$/),
    ]),
  );

  const remembered = evidenceCache({ max: 1 }).set("names", [NAME]);

  await ninelink.operate({ action: "erasePerson", address: WREN });
  await carryOutErasures(ninelink.app);

  expect(await holders()).toEqual([]);
  expect(remembered.size).toBe(0);
  expect((await ninelink.ok("writer", `GET /incidents/${incident.id}`)).title).toBe("An erased email");
  expect(await listDestinations(ninelink.app.db.read)).toEqual([]);
  expect(await ninelink.ok("founder", `GET /plans/${unrelated.id}`)).toMatchObject({ isErased: false });
  expect((await verifyAnswer(ninelink, "GET /ledger/export?records=true")).notRecomputed).toBeGreaterThan(0);
});

test(
  "later lists, mail and events do not bring them back, and others still get theirs",
  { timeout: 180_000 },
  async () => {
    const before = provider.messages.length;
    await mailThem();
    await eraseLaterMail(ninelink.app);
    await ninelink.app.db.wipeDeleted();

    expect(await holders()).toEqual([]);
    expect(provider.recipients().slice(before)).toEqual([BO, expect.stringMatching(/^other/)]);
  },
);

test("past mail that is removed can no longer be searched for, or found in any file", async () => {
  const found = async () => (await ninelink.ok("founder", "GET /receipts?q=quokka")).items;
  await importPast(eml(`To: ${BO}`, "The quokka has eaten the straw."));
  expect(await found()).toHaveLength(1);

  await ninelink.operate({ action: "removePastMail", contract: notes.id });
  expect(await hasErasuresToDo(ninelink.app)).toBe(true);
  await carryOutErasures(ninelink.app);

  expect(await found()).toEqual([]);
  expect(filesHolding(ninelink, /quokka/)).toEqual([]);
  expect(await hasErasuresToDo(ninelink.app)).toBe(false);
});
