import { connect } from "node:net";
import { text as readText } from "node:stream/consumers";
import { afterAll, beforeAll, expect, test } from "vitest";
import { freePort } from "@/lib/db/testing/postgres";
import { createLog } from "./create-log";
import { diagnose } from "./doctor";
import { startInstallation, type Installation } from "./testing/installation";

let ninelink: Installation;
beforeAll(async () => {
  const env = { NINELINK_RATE_LIMIT: "20", NINELINK_SMTP_URL: `smtp://127.0.0.1:${await freePort()}` };
  ninelink = await startInstallation({ env, workers: [] });
});
afterAll(() => ninelink.stop());

test("a log line holds no address and no secret, wherever they were put", () => {
  const lines: string[] = [];
  const secret = ["ghp", "Zq8rT2vLx5NcW7bKd3HsY9mPfA4gJ6uE1oVi"].join("_");
  const error = Object.assign(new Error(`550 <ada@people.example> refused ${secret}`), {
    detail: "Failing row contains Ada Lovelace",
  });
  createLog("info", { write: (line) => lines.push(line) }).error(
    { err: error, to: "ben@people.example" },
    "Could not mail cy@people.example",
  );
  expect(JSON.parse(lines[0]!)).toMatchObject({ level: "error", err: { type: "Error" } });
  for (const hidden of ["@people", secret, "Lovelace"]) expect(lines.join()).not.toContain(hidden);
});

test("metrics need a token, and count plans and requests", async () => {
  await (await ninelink.contract()).submit();
  expect((await fetch(`${ninelink.origin}/metrics`)).status).toBe(401);
  const response = await fetch(`${ninelink.origin}/metrics`, {
    headers: { authorization: `Bearer ${await ninelink.token("builder")}` },
  });
  const text = await response.text();
  expect(text).toContain('ninelink_open_deliveries{state="staged"} 3');
  expect(text).toContain('ninelink_http_request_seconds_count{route="POST /plans",status="201"} 1');
});

test("past its rate, a token is told when to come back, and others are not held up", async () => {
  const answers = await Promise.all(Array.from({ length: 21 }, () => ninelink.call("writer", "GET /plans")));
  const refused = answers.filter(({ status }) => status === 429);
  expect(refused).toHaveLength(1);
  expect(Number(refused[0]!.headers.get("retry-after"))).toBeGreaterThan(0);
  expect((await ninelink.call("reviewer", "GET /plans")).status).toBe(200);
});

test.each([
  ["broken JSON", '{"id":', 400, "MALFORMED"],
  ["deep nesting", `${"[".repeat(50_000)}${"]".repeat(50_000)}`, 400, "MALFORMED"],
  ["too many bytes", JSON.stringify({ action: "x".repeat(2_000_000) }), 413, "TOO_LARGE"],
])("a request with %s gets a problem document", async (_, text, status, code) => {
  const answer = await ninelink.call("founder2", "POST /operations", text, { "content-type": "application/json" });
  expect(answer.headers.get("content-type")).toBe("application/problem+json");
  expect(answer.body).toMatchObject({ status, code });
  expect(answer.text).not.toMatch(/\bat .+:\d+/);
});

test("a client that sends its whole body before it reads still learns why it was refused", async () => {
  const body = " ".repeat(30_000_000);
  const head = [
    "POST /api/v1/operations HTTP/1.1",
    "Host: 127.0.0.1",
    "Connection: close",
    `Authorization: Bearer ${await ninelink.token("founder2")}`,
    `Content-Length: ${body.length}`,
  ];
  const socket = connect(Number(new URL(ninelink.origin).port), "127.0.0.1");
  await new Promise((resolve, reject) =>
    socket
      .on("error", reject)
      .write(`${head.join("\r\n")}\r\n\r\n${body}`, (error) => (error ? reject(error) : resolve(null))),
  );
  expect(await readText(socket)).toMatch(/^HTTP\/1.1 413 [^]*TOO_LARGE/);
});

test("the doctor names a provider that does not answer, and a missing public URL", async () => {
  const statuses = Object.fromEntries((await diagnose(ninelink.app)).map(({ check, status }) => [check, status]));
  expect(statuses).toMatchObject({ database: "ok", key: "ok", transport: "failed", "public URL": "warning" });
});
