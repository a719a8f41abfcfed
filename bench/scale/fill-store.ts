import { OPERATOR, type Actor } from "@/lib/auth/actor";
import { DAY_MS } from "@/lib/base/duration";
import { toInstant } from "@/lib/base/fields";
import { Broker } from "@/lib/release/broker/broker";
import { runUntilIdle } from "@/lib/release/broker/run-until-idle";
import { readConfig } from "@/lib/config/config";
import { logSize } from "@/lib/db/log";
import { planSchema } from "@/lib/gate/plan";
import { overlay, SAMPLE_CONTRACT } from "@/lib/gate/testing/samples";
import { openApp } from "@/lib/server/open-app";
import type { App } from "@/lib/context/app";
import { membersOfCsv } from "@/lib/services/audiences/read-members";
import { sieveMembers } from "@/lib/services/audiences/sieve-members";
import { replaceList } from "@/lib/services/audiences/replace-list";
import { submitPlan } from "@/lib/admission/submit-plan";
import { storeSubtrees } from "@/lib/services/receipts/log-tree";
import { indexReceiptsBefore } from "@/lib/services/receipts/search-index";
import { suppress } from "@/lib/release/suppress";
import { drillTransport } from "@/lib/channels/email/transports/drill";
import { startXStandIn } from "@/lib/channels/posts/platforms/stand-ins/x";
import { ACCOUNT, postsOf, SIX_POSTS, THREAD_CONTRACT } from "@/lib/gate/testing/threads";
import { connectStandIn } from "@/lib/release/broker/connect-stand-in";
import { approve } from "../support/approve";
import { listCsv, sampleEmail } from "../support/emails";
import { note, timeLanes } from "../support/report";

export interface StoreSize {
  receipts: number;
  plans: number;
  members: number;
}

/** The large store holds ten times as many days as its tenth, and each day is as busy. */
const PLANS_PER_DAY = 1000;
const PLANS_PER_BURST = 250;
const CONTRACTS = 5;
const AGENT: Actor = { id: "token_scale", name: "Support agent", role: "agent", contracts: null };

export const directContract = (id: string): object =>
  overlay(SAMPLE_CONTRACT, {
    id,
    value: { maxSimilarity: 0.95 },
    audience: { maxRecipients: 1_000_000, direct: { domains: ["*"] } },
    cadence: { maxPerRecipient: 10, per: "day" },
    release: { budget: { recipients: 10_000_000, per: "24h" } },
  });

/** A 2 KB reply. One in ten leaks a diagnostic. */
export function planAt(index: number, digests: string[]): object {
  const { subject, text, html } = sampleEmail(index, 2000, index % 10 === 9 ? "Summary: MODEL_LOAD_FAILED" : "Hello,");
  const contract = index % digests.length;
  return {
    id: `plan-${index}`,
    contract: { id: `contract-${contract}`, digest: digests[contract] },
    artifact: { from: "notes@garden.example", subject, text, html },
    audience: { to: [`customer${index % 20_011}@people.example`] },
  };
}

/** Suppressions, one a receipt, make up what the plans leave of the log. */
async function padLog(app: App, receipts: number): Promise<void> {
  for (let size = await logSize(app.db.read); size < receipts; size = await logSize(app.db.read)) {
    await app.db.write(async (tx) => {
      for (let index = size; index < Math.min(size + 2000, receipts); index++) {
        await suppress(
          tx,
          { app, actor: OPERATOR },
          { addresses: [`left${index}@people.example`], reason: "unsubscribe" },
        );
      }
    });
  }
}

/** A thread that waits, so that its account is never called. */
async function scheduleThread(app: App, notBefore: string): Promise<void> {
  const platform = await startXStandIn();
  await connectStandIn(app, OPERATOR, ACCOUNT, platform.credentials);
  await platform.close();
  const contract = { id: "posts", digest: await approve(app, overlay(THREAD_CONTRACT, { id: "posts" })) };
  const thread = { id: "thread", contract, artifact: { posts: postsOf(SIX_POSTS) }, audience: { account: ACCOUNT } };
  await submitPlan(app, AGENT, planSchema.parse({ ...thread, notBefore }), { via: "api" });
}

/** Fills a SQLite store through the real services and broker, with a transport that cannot send. */
export async function fillStore(data: string, size: StoreSize): Promise<void> {
  const stepMs = (DAY_MS * PLANS_PER_BURST) / PLANS_PER_DAY;
  let now = Date.now() - (size.plans / PLANS_PER_BURST) * stepMs;
  const app = await openApp(readConfig({}, { data }), { now: () => now });
  const broker = new Broker(app, { openTransport: () => ({ ...drillTransport(), connections: 8 }), isAlone: true });
  const digests: string[] = [];
  for (let index = 0; index < CONTRACTS; index++) digests.push(await approve(app, directContract(`contract-${index}`)));

  for (let first = 0; first < size.plans; first += PLANS_PER_BURST) {
    if (first % 10_000 === 0) note(`  ${first} of ${size.plans} plans`);
    now += stepMs;
    await timeLanes(PLANS_PER_BURST, 32, (index) =>
      submitPlan(app, AGENT, planSchema.parse(planAt(first + index, digests)), { via: "api" }),
    );
    await runUntilIdle(broker);
    await padLog(app, (size.receipts * (first + PLANS_PER_BURST)) / size.plans);
  }

  await replaceList(app, OPERATOR, "readers", await membersOfCsv(listCsv(size.members)));
  while (await sieveMembers(app));
  const { subject, markdown } = sampleEmail(-2, 20_000, "Hello {{ recipient.name }},");
  const artifact = { from: "notes@garden.example", subject, markdown };
  const edition = {
    id: "edition",
    contract: { id: "contract-0", digest: digests[0] },
    artifact,
    audience: { list: "readers" },
    notBefore: toInstant(now + 300 * DAY_MS),
  };
  await submitPlan(app, AGENT, planSchema.parse(edition), { via: "api" });
  await scheduleThread(app, edition.notBefore);

  note("  Indexing the log");
  while (await storeSubtrees(app));
  await indexReceiptsBefore(app, await logSize(app.db.read));
  await app.db.close();
}
