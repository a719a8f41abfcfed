import { generateKeyPairSync } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { SMTPServer, type SMTPServerOptions } from "smtp-server";
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { DAY_MS, MINUTE_MS, SECOND_MS } from "@/lib/base/duration";
import * as hosts from "@/lib/base/hosts";
import { SLICE_BYTES } from "@/lib/base/in-slices";
import { writeCertificate } from "@/lib/base/testing/certificate";
import { listenOnLoopback } from "@/lib/base/testing/listen";
import * as fitting from "./fit-to-host";
import { smtpSettingsFromUrl, type SmtpSettings } from "./settings";
import { probeSmtp, smtpConnectionOptions, smtpTransport } from "./smtp";
import { outgoing } from "./testing/outgoing";
import { startSmtpProvider, type SmtpProvider } from "./testing/smtp-provider";
import { trust } from "./testing/trust";

let provider: SmtpProvider;
beforeEach(async () => void (provider = await startSmtpProvider()));
afterEach(() => provider.close());

const openLane = (changes: Partial<SmtpSettings> = {}) =>
  smtpTransport({ ...smtpSettingsFromUrl(provider.url, 1), ...changes }).openLane();

const readingOf = (outcome) => [outcome.kind, outcome.speaksOf].filter(Boolean).join(" ");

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
  ["RCPT", "552 The recipient's account is over quota", "rejected"],
  ["RCPT", "554 5.7.1 Relay access denied", "rejected auth"],
  ["RCPT", "550 5.1.1 <ada@readers.example>: Recipient address rejected: User unknown", "rejected noMailbox"],
  ["RCPT", "450 4.7.1 Error: too many recipients from 192.0.2.1", "deferred rate"],
  ["MAIL", "450 4.7.1 Error: too much mail from 192.0.2.1", "rateLimit"],
  ["MAIL", "530 5.7.0 Authentication required", "auth"],
  ["MAIL", "553 5.7.1 Sender address rejected", "auth"],
  ["MAIL", "552 5.3.4 Message too big", "rejected"],
  ["MAIL", "421 4.3.2 Shutting down", "notSent"],
  ["AUTH", "535 5.7.8 Bad credentials", "auth"],
  ["AUTH", "454 4.7.0 Temporary authentication failure", "notSent"],
  ["AUTH", "451 Authentication failed: Maximum credits exceeded", "quota"],
  ["EHLO", "421 Too many concurrent SMTP connections", "rateLimit"],
  ["RCPT", "454 4.7.1 Relay access denied", "deferred auth"],
  ["RCPT", "450 4.2.1 The user is receiving mail at too high a rate", "deferred rate"],
  ["MAIL", "403 You are not authorized to send from that email address", "auth"],
  ["DATA", "421 Domain labs.example is not allowed to send: Please activate your Mailgun account.", "deferred auth"],
  ["DATA", "421 Domain labs.example is not allowed to send: message limit reached", "deferred quota"],
  ["EHLO", "drop", "notSent"],
  ["DATA", "drop", "notSent"],
])("%s answered with %s is %s", async (verb, reply, kind) => {
  provider.onCommand = (line) => (line.startsWith(verb) ? reply : undefined);
  const outcome = await openLane({ user: "labs", password: "open" }).send(outgoing());
  expect([readingOf(outcome), outcome.reply]).toEqual([kind, reply === "drop" ? expect.any(String) : reply]);
  expect(outcome.isAboutConnection ?? false).toBe(verb === "EHLO" || verb === "AUTH");
  expect(provider.messages).toEqual([]);
});

test.each([
  ["451 4.3.0 Try again", "deferred"],
  ["554 5.6.0 Refused", "rejected"],
  ["454 Throttling failure: Maximum sending rate exceeded", "rateLimit"],
  ["454 Throttling failure: Daily message quota exceeded", "deferred quota"],
  ["554 Message rejected: Email address is not verified.", "rejected auth"],
  ["554 Message rejected: Sending suspended for this account.", "rejected auth"],
  ["550 The from address does not match a verified Sender Identity.", "rejected auth"],
  ["550 You can only send testing emails to your own email address", "rejected auth"],
  ["550 You have reached your daily email sending quota.", "rejected quota"],
  ["432 4.3.2 Concurrent connections limit exceeded.", "rateLimit"],
  ["554 5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceededException", "rejected quota"],
  ["550 5.2.252 Sender throttled due to continuous send as denied errors.", "rejected auth"],
  ["550 Too many requests. You can only make 10 requests per second.", "rateLimit"],
  ["550 5.7.1 Refused for the sender's complaint rate", "rejected"],
  ["not an SMTP reply", "unknown"],
  ["drop", "unknown"],
])("a body answered with %s is %s, and the lane goes on working", async (reply, kind) => {
  const lane = openLane();
  provider.onMessage = () => (provider.messages.length === 1 ? reply : undefined);
  expect(readingOf(await lane.send(outgoing()))).toBe(kind);
  expect((await lane.send(outgoing())).kind).toBe("accepted");
});

test.each([
  [10 * MINUTE_MS, { kind: "rateLimit", retryAfterMs: 10 * MINUTE_MS }],
  [-MINUTE_MS, { kind: "rateLimit", retryAfterMs: SECOND_MS }],
  [DAY_MS, { kind: "deferred", speaksOf: "quota" }],
])("a limit that renews in %i ms is %j", async (waitMs, expected) => {
  const now = Date.UTC(2026, 9, 5);
  const clock = vi.spyOn(Date, "now").mockReturnValue(now);
  onTestFinished(() => clock.mockRestore());
  const renewal = new Date(now + waitMs).toUTCString().replace("GMT", "UTC");
  const reply = `421 Domain labs.example is not allowed to send: recipient limit exceeded, try again after ${renewal}`;
  provider.onCommand = (line) => (line === "DATA" ? reply : undefined);
  expect(await openLane().send(outgoing())).toEqual({ ...expected, reply });
});

test.each([
  ["250-provider.example\r\n250 PIPELINING", ["MAIL RCPT DATA"]],
  ["250 provider.example", ["MAIL", "RCPT", "DATA"]],
])("the envelope is pipelined only where that is offered: %j", async (greeting, expected) => {
  const packets: string[] = [];
  let verbs: string[] = [];
  provider.onCommand = (line) => {
    if (line.startsWith("EHLO")) return greeting;
    if (verbs.push(line.slice(0, 4)) === 1) queueMicrotask(() => (packets.push(verbs.join(" ")), (verbs = [])));
  };
  expect((await openLane().send(outgoing())).kind).toBe("accepted");
  expect(packets).toEqual(expected);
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

  const raw = Buffer.concat([
    Buffer.from("Date: Mon, 5 Oct 2026 09:00:00 +0000\r\nMessage-ID: <a@labs.example>\r\n"),
    outgoing().raw,
  ]);
  async function signedFields() {
    await openLane({ dkim: { domain: "labs.example", selector: "mail", privateKey } }).send(outgoing({ raw }));
    return /;h=([^;]+)/.exec(provider.messages.at(-1)!.raw.replace(/\s/g, ""))![1];
  }
  expect(await signedFields()).toMatch(/date.*message-id/);
  vi.spyOn(fitting, "replacesMessageId").mockReturnValueOnce(true);
  onTestFinished(() => void vi.restoreAllMocks());
  expect(await signedFields(), "on a host that replaces both").not.toMatch(/date|message-id/);
});

test("the greeting has a full name, and the envelope has domains in ASCII", async () => {
  const lines: string[] = [];
  provider.onCommand = (line) => void lines.push(line);
  await openLane().send(outgoing({ from: "post@münzen.example", to: "ann@bücher.example" }));
  expect(lines.slice(0, 3)).toEqual([
    expect.stringMatching(/^EHLO [\w-]+\.[\w.-]+$/),
    "MAIL FROM:<post@xn--mnzen-kva.example>",
    "RCPT TO:<ann@xn--bcher-kva.example>",
  ]);
});

test("a body of several slices arrives whole, with a dot at the start of a slice, and asks once whether it may leave", async () => {
  const line = `.${"a".repeat(61)}\r\n`;
  const raw = `${"Subject: Long".padEnd(60, "g")}\r\n\r\n${line.repeat((2.5 * SLICE_BYTES) / line.length)}`;
  const mayLeave = vi.fn(() => true);
  expect(raw[SLICE_BYTES]).toBe(".");
  expect((await openLane().send(outgoing({ raw: Buffer.from(raw), mayLeave }))).kind).toBe("accepted");
  expect([provider.messages[0]!.raw === raw, mayLeave.mock.calls.length]).toEqual([true, 1]);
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

describe("a server that is taken to be on another machine", () => {
  beforeEach(() => void vi.spyOn(hosts, "isLoopbackHost").mockReturnValue(false));
  afterEach(() => void vi.restoreAllMocks());

  function newCertificate(subjectAltName?: string) {
    const folder = mkdtempSync(join(tmpdir(), "ninelink-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const { cert, key } = writeCertificate(folder, subjectAltName);
    return { cert: readFileSync(cert), key: readFileSync(key) };
  }

  function trusted(certificate: ReturnType<typeof newCertificate>) {
    trust(certificate.cert);
    return certificate;
  }

  /** The server would take a password or a body in the clear too, so it hears whatever leaves. */
  async function sendThrough(options: SMTPServerOptions) {
    const heard: { text: string | undefined; isEncrypted: boolean }[] = [];
    const server = new SMTPServer({
      ...options,
      allowInsecureAuth: true,
      authOptional: true,
      disableReverseLookup: true,
      closeTimeout: 1,
      onAuth({ username, password }, { secure }, done) {
        heard.push({ text: password, isEncrypted: secure });
        done(null, { user: username });
      },
      async onData(body, { secure }, done) {
        heard.push({ text: await text(body), isEncrypted: secure });
        done();
      },
    }).on("error", () => {});
    const port = await listenOnLoopback(server.server);
    onTestFinished(() => server.close());
    const lane = openLane({ port, implicitTls: options.secure ?? false, user: "labs", password: "open" });
    const outcome = await lane.send(outgoing());
    lane.close();
    return { ...outcome, heard };
  }

  const keptBack = (reason: RegExp) => ({
    kind: "notSent",
    reply: expect.stringMatching(reason),
    isAboutConnection: true,
    heard: [],
  });

  describe.each([
    ["STARTTLS", false],
    ["implicit TLS", true],
  ])("over %s", (_name, secure) => {
    test("gets the password and the message once its certificate is trusted", async () => {
      expect(await sendThrough({ secure, ...trusted(newCertificate()) })).toMatchObject({
        kind: "accepted",
        heard: [
          { text: "open", isEncrypted: true },
          { text: outgoing().raw.toString(), isEncrypted: true },
        ],
      });
    });

    test("gets neither with an untrusted certificate", async () => {
      expect(await sendThrough({ secure, ...newCertificate() })).toEqual(keptBack(/self.signed certificate/));
    });

    test("gets neither with a trusted certificate for another name", async () => {
      const certificate = trusted(newCertificate("DNS:other.example"));
      expect(await sendThrough({ secure, ...certificate })).toEqual(keptBack(/does not match certificate/));
    });
  });

  test("gets neither if it has no TLS", async () => {
    const { kind, heard } = await sendThrough({ disabledCommands: ["STARTTLS"] });
    expect({ kind, heard }).toEqual({ kind: "auth", heard: [] });
  });
});

test.each([
  [465, true],
  [2465, true],
  [587, false],
  [2587, false],
])("on port %i, whether TLS starts with the first byte is %s", (port, implicitTls) => {
  expect(smtpSettingsFromUrl(`smtp://smtp.labs.example:${port}`, 1)).toMatchObject({ port, implicitTls });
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

test("a provider's known limits are where the broker starts", () => {
  const transportAt = (host: string) => smtpTransport(smtpSettingsFromUrl(`smtp://${host}`, 8));
  expect(transportAt("smtp.office365.com").connections).toBe(3);
  expect(transportAt("smtp.resend.com")).toMatchObject({ connections: 8, perSecond: 5 });
  expect(transportAt("smtp.labs.example").perSecond).toBeUndefined();
});
