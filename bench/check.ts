// Judges varied emails over HTTP, in turns with Open Policy Agent. No email is sent to either twice.
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { freePort } from "@/lib/db/testing/postgres";
import { scratchFolder, startServerProcess } from "@/lib/server/testing/server-process";
import { timeCases, type Case, type Judge, type Timing } from "./check/load";
import { sampleEmail } from "./support/emails";
import { condaProgram, startPeer } from "./support/peers";
import { note, percentile, report } from "./support/report";

const SIZES = [
  { name: "20 KB", bytes: 20_000, perTurn: 500, warmUpTurns: 3, connections: 8 },
  { name: "2 KB", bytes: 2000, perTurn: 500, warmUpTurns: 1, connections: 8 },
  { name: "2 MB", bytes: 2_000_000, perTurn: 2, warmUpTurns: 1, connections: 2 },
];
const TURNS = 5;

const SENDER = "notes@garden.example";
const TERM = "worker state";
const FAULTY_EVERY = 10;
const FAULTS = [
  "Summary: MODEL_LOAD_FAILED",
  "Hi {{first_name}},",
  "You saved NaN hours.",
  "Lorem ipsum dolor sit amet.",
];

/** Beside the eight categories, which are on by default. */
const CLAUSES = {
  value: { minWords: 50, minSourceLinks: 1, sections: ["Welcome"], maxSimilarity: 0.8 },
  forbid: { terms: [TERM], patterns: ["PROJ-\\d{4}"] },
  sources: { maxAge: "1h", hosts: ["garden.example"] },
  cadence: { maxEditions: 1, per: "day" },
  release: { budget: { recipients: 1000, per: "day" } },
};

const server = await startServerProcess();
const folder = scratchFolder();
const contract = await server.contract({ clauses: CLAUSES });
const { digest } = contract.approved;
const facts = { digest, term: TERM, minLength: 300, lists: [contract.id], senders: [SENDER], maxAge: "1h" };
writeFileSync(join(folder, "data.json"), JSON.stringify({ contract: facts }));

const port = await freePort();
const policy = join(import.meta.dirname, "check", "policy.rego");
const opaOptions = ["--server", `--addr=127.0.0.1:${port}`, "--log-level=error", "--skip-version-check"];
const peer = await startPeer(condaProgram("opa"), ["run", ...opaOptions, policy, join(folder, "data.json")], port);

const JUDGES = {
  ninelink: {
    url: `${server.origin}/api/v1/check`,
    headers: { authorization: `Bearer ${await server.token("agent")}` },
    bodyFor: (plan) => Buffer.from(JSON.stringify(plan)),
  },
  opa: {
    url: `http://127.0.0.1:${port}/v1/data/mail/verdict`,
    bodyFor: (plan) => Buffer.from(JSON.stringify({ input: plan })),
  },
} satisfies Record<string, Judge>;

let seeds = 0;

function nextCase(bytes: number): Case {
  const seed = ++seeds;
  const fault = seed % FAULTY_EVERY === 0 ? FAULTS[(seed / FAULTY_EVERY) % FAULTS.length] : undefined;
  const { subject, text, html } = sampleEmail(seed, bytes, fault);
  const artifact = {
    from: SENDER,
    subject,
    text: `Welcome\n\n${text}`,
    html: html.replace("<p ", "<h1>Welcome</h1><p "),
  };
  const sources = [{ url: `https://garden.example/notes/${seed}/0`, observedAt: new Date().toISOString() }];
  const plan = {
    id: `plan-${seed}`,
    contract: { id: contract.id, digest },
    artifact,
    audience: { list: contract.id },
    sources,
  };
  return { plan, verdict: fault ? "block" : "admit" };
}

function summarise(timings: Timing[]): { perSecond: number; p50Ms: number; p99Ms: number } {
  const latenciesMs = timings.flatMap((timing) => timing.latenciesMs);
  const seconds = timings.reduce((total, timing) => total + timing.seconds, 0);
  const tidy = (value: number): number => Number(value.toPrecision(4));
  return {
    perSecond: tidy(latenciesMs.length / seconds),
    p50Ms: tidy(percentile(latenciesMs, 0.5)),
    p99Ms: tidy(percentile(latenciesMs, 0.99)),
  };
}

async function compare({
  name,
  bytes,
  perTurn,
  warmUpTurns,
  connections,
}: (typeof SIZES)[number]): Promise<Record<keyof typeof JUDGES, ReturnType<typeof summarise>>> {
  const [ours, theirs]: [Timing[], Timing[]] = [[], []];
  for (let turn = 0; turn < warmUpTurns + TURNS; turn++) {
    const cases = Array.from({ length: perTurn }, () => nextCase(bytes));
    ours.push(await timeCases(JUDGES.ninelink, cases, connections));
    theirs.push(await timeCases(JUDGES.opa, cases, connections));
  }
  const [ninelink, opa] = [summarise(ours.slice(warmUpTurns)), summarise(theirs.slice(warmUpTurns))];
  note(`${name} on ${connections} connections: Ninelink ${JSON.stringify(ninelink)}, OPA ${JSON.stringify(opa)}`);
  return { ninelink, opa };
}

try {
  const results = [];
  for (const size of SIZES) results.push({ size: size.name, ...(await compare(size)) });
  const [main] = results;
  const [ninelink = 0, opa = 0] = [main?.ninelink.perSecond, main?.opa.perSecond];
  report({ job: "check", ninelink, peer: opa, unit: "emails/s", peerName: "OPA", details: { sizes: results } });
} finally {
  await Promise.all([server.stop(), peer.stop()]);
  rmSync(folder, { recursive: true });
}
