import { join } from "node:path";
import { ROUTES } from "@/lib/api/all-routes";
import { packageRoot } from "@/lib/config/package-root";
import { overlay } from "@/lib/gate/testing/samples";
import type { ServerProcess } from "@/lib/server/testing/server-process";
import type { Environment } from "@/lib/config/config";
import { callersOf } from "../support/callers";
import { directContract, planAt } from "./fill-store";

export interface Target {
  name: string;
  /** Only a `read` is held to the goal for list, search and detail routes. */
  kind: "read" | "write" | "tool" | "command";
  run(): Promise<unknown>;
}

const READS = `/health /me /home /review /sending /drills /privacy /people /tokens /webhooks /events/unmatched
  /plans /plans?state=blocked /plans?state=held /plans?contract=contract-2 /plans?contract=contract-4&state=blocked
  /plans?contract=contract-1&state=blocked /plans?verdict=admit&after=9000
  /plans?q=lot777 /plans?q=the /plans?q=orchard+frost /plans?q=absentword /plans?q=the&state=held /plans?q=customer77@people.example
  /plans/plan-777 /plans/plan-777/preview /plans/plan-777/release /plans/plan-777/deliveries
  /plans/edition /plans/edition/preview /plans/edition/release /plans/edition/recipients /plans/edition/recipients?q=growers
  /plans/edition/deliveries /plans/edition/deliveries?state=failed /plans/edition/message?recipient=first.0@readers.example
  /contracts /contracts/contract-1 /contracts/contract-1/brief /contracts/contract-1/lineage /contracts/contract-1/versions/2/review /corrections
  /audiences /audiences/readers /audiences/readers/members /audiences/readers/members?q=growers
  /audiences/readers/members?q=.4321@ /audiences/readers/members?q=readers.example /audiences/readers/members?q=4321+ford
  /suppressions /suppressions?q=left1 /suppressions?q=left99999 /suppressions?since=2020-01-01T00:00:00Z
  /receipts /receipts?plan=plan-777 /receipts?q=plan-777 /receipts?q=admitted /receipts?q=absentword /receipts?q=customer77@people.example
  /receipts?kind=planBlocked&contract=contract-4 /receipts/777 /receipts/777/proof /ledger /ledger/checkpoint?since=777
  /receipts?q=address+suppressed+unsub /plans?q=the+and+that /plans?from=2020-01-01T00:00:00Z&to=2020-01-02T00:00:00Z
  /plans?having=failed /plans?having=outcomeUnknown /plans/plan-779/blocking-values /plans/thread/thread
  /incidents /incidents/INCIDENT /incidents/INCIDENT/preview /incidents/files/exhibits/0 /incidents/INCIDENT/write-up
  /incidents/INCIDENT/export /corrections/CORRECTION /fix-claims /fix-claims/CLAIM
  /contracts/contract-1/rates /contracts/contract-1/versions/1 /contracts/contract-1/versions/2/waiting
  /contracts/contract-1/versions/2/emails/PAST /contract-schema /schemas/plan /openapi.json
  /home/activity /escalations /escalations/offers /feed /destinations /judge /attestation-keys /connections`.split(
  /\s+/,
);

/** These give out a whole table, judge past mail, or ask DNS, so the size of the store is not what times them. */
const NOT_LOOKUPS = `/ledger/export /receipts/export /suppressions/export /contracts/{id}/versions/{version}/backtest
  /sending/domains`.split(/\s+/);

/** A new route must not be left out of the table unseen. */
function assertEveryReadIsTimed(): void {
  const isTimed = (path: string): boolean =>
    READS.some((read) => new RegExp(`^${path.replace(/\{\w+\}/g, "[^/?]+")}(\\?|$)`).test(read));
  const missing = ROUTES.filter(({ method, isAtRoot }) => method === "GET" && !isAtRoot)
    .map(({ path }) => path)
    .filter((path) => !isTimed(path) && !NOT_LOOKUPS.includes(path));
  if (missing.length > 0) throw new Error(`These reads are not timed: ${missing.join(", ")}`);
}

/** Everything that users call, ready to be timed against a filled store. */
export async function targetsOf(ninelink: ServerProcess, env: Environment): Promise<Target[]> {
  assertEveryReadIsTimed();
  const { digest } = (await ninelink.ok("agent", "GET /contracts/contract-0")).approved;
  await ninelink.ok(
    "agent",
    "POST /contracts",
    overlay(directContract("contract-1"), { forbid: { terms: ["uptime"] } }),
  );
  const incident = await ninelink.ok("writer", "POST /plans/plan-779/incident");
  const exhibits = [{ name: "notes.txt", text: "The digest went out with an error in it.\n".repeat(500) }];
  await ninelink.ok("writer", "POST /incidents", { id: "files", title: "An error in the digest", exhibits });
  const complaint = { contract: "contract-1", quote: "Never promise uptime.", hold: false };
  const correction = await ninelink.ok("founder", "POST /corrections", complaint);
  const claim = await ninelink.ok("agent", "POST /fix-claims", { correction: correction.id, version: 2 });
  const { items: receipts } = await ninelink.ok("founder", "GET /receipts?plan=plan-776");
  const ids: Record<string, string> = {
    INCIDENT: incident.id,
    CORRECTION: correction.id,
    CLAIM: claim.id,
    PAST: `plan-${receipts.at(-1).index}`,
  };
  const filledIn = (path: string): string => path.replace(/(?<=\/)[A-Z]+\b/, (name) => ids[name] ?? name);
  let next = Date.now();
  const newPlan = (): object => planAt((next += 10) - (next % 10), [digest]);
  const own = await ninelink.ok("agent", "POST /plans", newPlan());
  const token = await ninelink.token("agent");
  const { tool, command } = callersOf(ninelink, token, env);

  const examples = join(packageRoot, "examples", "daily-research");
  const target = (kind: Target["kind"], name: string, run: Target["run"]): Target => ({ kind, name, run });
  return [
    ...READS.map((path) => target("read", `GET ${path}`, () => ninelink.ok("founder", `GET ${filledIn(path)}`))),
    target("read", "GET /metrics", async () => {
      const response = await fetch(`${ninelink.origin}/metrics`, { headers: { authorization: `Bearer ${token}` } });
      if (!response.ok) throw new Error(`The metrics answered ${response.status}`);
      return response.text();
    }),
    target("read", "GET /plans, as an agent", () => ninelink.ok("agent", "GET /plans")),
    target("write", "POST /check", () => ninelink.ok("agent", "POST /check", newPlan())),
    target("write", "POST /plans", () => ninelink.ok("agent", "POST /plans", newPlan())),
    target("write", "POST /suppressions", () =>
      ninelink.ok("sync", "POST /suppressions", { address: `new${next++}@people.example` }),
    ),
    target("write", "PATCH /audiences/readers", () =>
      ninelink.ok("sync", "PATCH /audiences/readers", { add: [`new${next++}@people.example`] }),
    ),
    target("tool", "MCP get_brief", () => tool("get_brief", { contract: "contract-0" })),
    target("tool", "MCP check_draft", () => tool("check_draft", newPlan())),
    target("tool", "MCP submit_plan", () => tool("submit_plan", newPlan())),
    target("tool", "MCP get_status", () => tool("get_status", { id: own.id })),
    target("command", "ninelink check", () =>
      command("check", join(examples, "good-edition.md"), "--contract", join(examples, "contract-v2.yaml")),
    ),
    target("command", "ninelink status", () => command("status", own.id)),
    target("command", "ninelink token create", () =>
      command("token", "create", "--role", "sync", "--name", "timed", "--data", ninelink.data),
    ),
    target("command", "ninelink doctor", () => command("doctor", "--data", ninelink.data)),
  ];
}
