import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { SMTPServer } from "smtp-server";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { smtpSettingsFromUrl, type SmtpSettings } from "./settings";
import { probeSmtp, smtpConnectionOptions, smtpTransport, tagFor } from "./smtp";
import { outgoing } from "./testing/outgoing";
import { startSmtpProvider, type SmtpProvider } from "./testing/smtp-provider";

let provider: SmtpProvider;
beforeEach(async () => void (provider = await startSmtpProvider()));
afterEach(() => provider.close());

const openLane = (changes: Partial<SmtpSettings> = {}) =>
  smtpTransport({ ...smtpSettingsFromUrl(provider.url, 1), ...changes }).openLane();

test("the provider gets the exact bytes, on one connection that outlives a refusal", async () => {
  const lane = openLane();
  provider.onCommand = (line) => (line.includes("gone@") ? "550 5.1.1 No such user" : undefined);
  expect(await lane.send(outgoing())).toEqual({
    kind: "accepted",
    reply: "250 2.0.0 Ok: queued as AAAAAAAAA1",
    messageId: "AAAAAAAAA1",
  });
  expect((await lane.send(outgoing({ to: "gone@readers.example" }))).kind).toBe("rejected");
  expect((await lane.send(outgoing())).kind).toBe("accepted");
  expect(provider.messages.map(({ raw }) => raw)).toEqual([outgoing().raw.toString(), outgoing().raw.toString()]);
  expect(provider.connectionCount).toBe(1);
});

test.each([
  ["RCPT", "451 4.3.0 Try again", "deferred"],
  ["RCPT", "452 4.2.2 The account is over its storage quota", "deferred"],
  ["RCPT", "552 5.2.2 Account quota exceeded", "rejected"],
  ["RCPT", "554 5.7.1 Relay access denied", "auth"],
  ["MAIL", "530 5.7.0 Authentication required", "auth"],
  ["MAIL", "553 5.7.1 Sender address rejected", "auth"],
  ["MAIL", "552 5.3.4 Message too big", "rejected"],
  ["MAIL", "421 4.3.2 Shutting down", "notSent"],
  ["AUTH", "535 5.7.8 Bad credentials", "auth"],
  ["AUTH", "454 4.7.0 Temporary authentication failure", "notSent"],
  ["AUTH", "451 Authentication failed: Maximum credits exceeded", "quota"],
  ["EHLO", "drop", "notSent"],
  ["DATA", "drop", "notSent"],
])("%s answered with %s is %s", async (verb, reply, kind) => {
  provider.onCommand = (line) => (line.startsWith(verb) ? reply : undefined);
  const outcome = await openLane({ user: "labs", password: "open" }).send(outgoing());
  expect(outcome).toMatchObject(reply === "drop" ? { kind } : { kind, reply });
  expect(provider.messages).toEqual([]);
});

test.each([
  ["451 4.3.0 Try again", "deferred"],
  ["554 5.6.0 Refused", "rejected"],
  ["454 Throttling failure: Maximum sending rate exceeded", "rateLimit"],
  ["454 Throttling failure: Daily message quota exceeded", "quota"],
  ["554 Message rejected: Email address is not verified.", "auth"],
  ["not an SMTP reply", "unknown"],
  ["drop", "unknown"],
])("a body answered with %s is %s, and the lane goes on working", async (reply, kind) => {
  const lane = openLane();
  provider.onMessage = () => (provider.messages.length === 1 ? reply : undefined);
  expect((await lane.send(outgoing())).kind).toBe(kind);
  expect((await lane.send(outgoing())).kind).toBe("accepted");
});

test("a body that may no longer leave is kept back", async () => {
  expect((await openLane().send(outgoing({ mayLeave: () => false }))).kind).toBe("notSent");
  expect(provider.messages).toEqual([]);
});

test("closing a lane ends its call as unknown", async () => {
  const lane = openLane();
  provider.stallFrom(1);
  const call = lane.send(outgoing());
  await vi.waitUntil(() => provider.messages.length === 1, 10_000);
  lane.close();
  expect((await call).kind).toBe("unknown");
});

test("DKIM signs both unsubscribe headers and changes nothing else", async () => {
  const privateKey = generateKeyPairSync("rsa", { modulusLength: 1024 })
    .privateKey.export({ type: "pkcs8", format: "pem" })
    .toString();
  await openLane({ dkim: { domain: "labs.example", selector: "mail", privateKey } }).send(outgoing());
  const [signature, rest] = provider.messages[0]!.raw.split(/(?=^From:)/m);
  expect(signature!.replace(/\s/g, "")).toMatch(
    /^DKIM-Signature:.*d=labs\.example;.*list-unsubscribe:list-unsubscribe-post/,
  );
  expect(rest).toBe(outgoing().raw.toString());
});

test("TLS is required off loopback", () => {
  for (const host of ["smtp.labs.example", "127.0.0.1.labs.example", "localhost.labs.example"]) {
    expect(smtpConnectionOptions(smtpSettingsFromUrl(`smtp://${host}`, 1))).toMatchObject({
      port: 587,
      requireTLS: true,
      ignoreTLS: false,
    });
  }
});

test("a certificate that cannot be verified stops the call", async () => {
  const server = new SMTPServer({ secure: true, logger: false, closeTimeout: 1 }).on("error", () => {});
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  const outcome = await openLane({ implicitTls: true, port: (server.server.address() as AddressInfo).port }).send(
    outgoing(),
  );
  expect(outcome).toMatchObject({ kind: "notSent", reply: expect.stringContaining("certificate") });
});

test("a URL gives its credentials decoded, and a bad one is refused without being repeated", () => {
  const url = Object.assign(new URL("smtps://smtp.labs.example"), { username: "a@b", password: "c/d" }).href;
  expect(smtpSettingsFromUrl(url, 2)).toMatchObject({ user: "a@b", password: "c/d", port: 465, implicitTls: true });
  expect(() => smtpSettingsFromUrl("https://private.example", 2)).toThrow(
    /^NINELINK_SMTP_URL must look like (?!.*private)/,
  );
});

test("a probe signs in and sends nothing", async () => {
  const settings = { ...smtpSettingsFromUrl(provider.url, 1), user: "labs", password: "open" };
  expect(await probeSmtp(settings)).toEqual({ isWorking: true, reply: "235 2.7.0 Welcome" });
  provider.onCommand = (line) => (line.startsWith("AUTH") ? "535 5.7.8 No" : undefined);
  expect(await probeSmtp(settings)).toEqual({ isWorking: false, reply: "535 5.7.8 No" });
  expect(provider.messages).toEqual([]);
});

test("only Postmark is given the delivery's key in a header", () => {
  const raw = Buffer.from("Subject: Hello");
  expect(tagFor("smtp.postmarkapp.com", raw, "k1").toString()).toBe("X-PM-Metadata-ninelink_id: k1\r\nSubject: Hello");
  expect(tagFor("smtp.labs.example", raw, "k1")).toBe(raw);
});
