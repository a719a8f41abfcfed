import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { directClauses, FROM, REPLY } from "@/lib/admission/drop-in/testing/support-desk";
import { startXStandIn } from "@/lib/channels/posts/platforms/stand-ins/x";
import { overlay } from "@/lib/gate/testing/samples";
import { ACCOUNT, postsOf, THREAD_CONTRACT } from "@/lib/gate/testing/threads";
import { connectAccount } from "@/lib/release/testing/connect";
import { eventually } from "@/lib/server/testing/api-client";
import type { ServerProcess } from "@/lib/server/testing/server-process";
import { timeLoad } from "../scale/time-pages";
import type { callersOf } from "../support/callers";
import { listCsv, seededRandom } from "../support/emails";
import { phrase } from "../support/prose";
import { timeLanes } from "../support/report";

export interface Size {
  posts: number;
  waiting: number;
  /** Of a provider's export, a list and the suppressions. A chat has a quarter as many lines. */
  rows: number;
}

/** Times `run` once, or `times` times after one to warm up. */
export type Time = (name: string, run: () => Promise<unknown>, times?: number) => Promise<void>;

interface Stage extends ReturnType<typeof callersOf> {
  ninelink: ServerProcess;
  size: Size;
  time: Time;
  page: Page;
}

const READS = 5;
const LONGEST_WAIT_SECONDS = 600;

async function timeViews({ ninelink, time, page }: Stage, routes: string[], pages: string[]): Promise<void> {
  for (const route of routes) await time(`GET ${route}`, () => ninelink.ok("founder", `GET ${route}`), READS);
  for (const url of pages) await time(`page ${url}`, () => timeLoad(page, url));
}

function saved({ ninelink }: Stage, name: string, text: string): string {
  const file = join(ninelink.data, name);
  writeFileSync(file, text);
  return file;
}

const sentenceAt = (place: number): string => phrase("sentence", seededRandom(place));

async function threads(stage: Stage): Promise<void> {
  const { ninelink, size, time, tool, command } = stage;
  const platform = await startXStandIn();
  await connectAccount(ninelink, ACCOUNT, platform.credentials);
  const document = overlay(THREAD_CONTRACT, { id: "posts", posts: { maxPosts: size.posts } });
  const { id, version, digest } = await ninelink.ok("agent", "POST /contracts", document);
  await ninelink.operate({ action: "approveContract", contract: id, version });
  const posts = postsOf(Array.from({ length: size.posts }, (_, place) => sentenceAt(place)));
  const plan = { id: "thread", contract: { id, digest }, audience: { account: ACCOUNT }, artifact: { posts } };

  await time("POST /check, a thread", () => ninelink.ok("agent", "POST /check", plan), READS);
  await time("MCP check_draft, a thread", () => tool("check_draft", plan), READS);
  await time("publishing a thread and reading it back", async () => {
    await ninelink.ok("agent", "POST /plans", plan);
    const isProven = async (): Promise<boolean> => (await ninelink.ok("founder", "GET /plans/thread/thread")).isProven;
    await eventually("the thread's proof", isProven, LONGEST_WAIT_SECONDS);
  });
  await time("MCP get_status, a thread", () => tool("get_status", { id: "thread" }), READS);
  await time("ninelink status, a thread", () => command("status", "thread"));
  await timeViews(stage, ["/plans/thread", "/plans/thread/thread", "/plans/thread/preview"], ["/emails/thread"]);
  await platform.close();
}

async function waitingForPerson(stage: Stage): Promise<void> {
  const { ninelink, size, time } = stage;
  const clauses = { ...directClauses(10 * size.waiting), escalate: { terms: ["refund"], wait: "4h" } };
  const support = await ninelink.contract({ id: "support", clauses });
  await timeLanes(size.waiting, 8, (place) =>
    support.submit({
      audience: { list: undefined, to: [`asker${place}@customers.example`] },
      artifact: { markdown: `We will refund order ${place}. ${sentenceAt(place)}\n\n${REPLY}` },
    }),
  );
  await timeViews(stage, ["/escalations", "/escalations/offers", "/home", "/review"], ["/review/waiting", "/"]);
  let cleared = 0;
  await time("clearing an email", () => ninelink.ok("founder", `POST /plans/support-${++cleared}/clear`), READS);
}

async function writeUps(stage: Stage): Promise<void> {
  const { ninelink, size, time, command } = stage;
  const lines = (count: number, make: (place: number, at: string) => string): string =>
    Array.from({ length: count }, (_, place) =>
      make(place, new Date(Date.UTC(2026, 5, 1, 10) + place * 100).toISOString()),
    ).join("\n");
  const rows = lines(
    size.rows,
    (place, at) => `reader${place}@readers.example,${place % 50 ? "Delivered" : "Bounced"},${at}`,
  );
  const chat = lines(size.rows / 4, (place, at) => `[${at}] ${place % 2 ? "Agent" : "Founder"}: ${sentenceAt(place)}`);
  const email = `From: ${FROM}\nSubject: Beds\nDate: Mon, 1 Jun 2026 10:00:00 +0000\n\n${REPLY}\n\nMODEL_LOAD_FAILED\n`;
  const exhibits = [
    { name: "beds.eml", kind: "email", text: email },
    { name: "export.csv", kind: "export", text: `Recipient,Event,Time\n${rows}` },
    { name: "chat.txt", kind: "chat", text: chat },
  ];
  const incident = { id: "beds", title: "An error reached readers", exhibits };

  await time("opening an incident", () => ninelink.ok("writer", "POST /incidents", incident));
  const { revision } = await ninelink.ok("writer", "GET /incidents/beds");
  await time("editing it", () => ninelink.ok("writer", "PATCH /incidents/beds", { revision, redactTerms: ["straw"] }));
  await timeViews(
    stage,
    ["/incidents", "/incidents/beds", "/incidents/beds/exhibits/1", "/incidents/beds/write-up"],
    ["/incidents/beds", "/incidents/beds?tab=write-up"],
  );
  await time("exporting its packet", () => ninelink.ok("writer", "GET /incidents/beds/export?format=packet"));
  const files = exhibits.map(({ name, text }) => saved(stage, name, text));
  await time("ninelink incident --export", () => command("incident", ...files, "--export", "html"));
}

async function exportsAndErasure(stage: Stage): Promise<void> {
  const { ninelink, size, time, command } = stage;
  const people = Buffer.concat([...listCsv(size.rows)]);
  await ninelink.ok("founder", "PUT /audiences/readers", people);
  await ninelink.ok("founder", "POST /suppressions/import", people);
  await time("exporting suppressions", () => ninelink.ok("founder", "GET /suppressions/export"));
  await time("exporting receipts", () => ninelink.ok("founder", "GET /receipts/export"));
  let log = "";
  await time("exporting the log", async () => {
    log = (await ninelink.call("founder", "GET /ledger/export?records=true")).text;
  });
  await time("ninelink verify", () => command("verify", saved(stage, "log.jsonl", log)));

  for (const [place, address] of ["asker1@customers.example", "reader7@readers.example"].entries()) {
    await time(`erasing ${place === 0 ? "a customer" : "somebody in the incident"}`, async () => {
      await ninelink.operate({ action: "erasePerson", address });
      const isDone = async (): Promise<boolean> =>
        (await ninelink.ok("founder", "GET /receipts?kind=personErased")).items.length > place;
      await eventually("the erasure", isDone, LONGEST_WAIT_SECONDS);
    });
  }
}

export const SCENES = [threads, waitingForPerson, writeUps, exportsAndErasure];
