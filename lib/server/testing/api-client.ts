import { setTimeout as sleep } from "node:timers/promises";
import { overlay, SAMPLE_ARTIFACT, SAMPLE_CONTRACT } from "@/lib/gate/testing/samples";

/** Polls until `probe` gives something truthy. */
export async function eventually<Result>(what: string, probe: () => Result | Promise<Result>, seconds = 30) {
  for (const deadline = Date.now() + seconds * 1000; Date.now() < deadline; await sleep(20)) {
    const result = await probe();
    if (result) return result as Exclude<NonNullable<Result>, false>;
  }
  throw new Error(`Gave up waiting for ${what}.`);
}

/** Calls a running Ninelink as its users do. `who` is a role, with a digit for a second holder of it, or a token. */
export function apiClient(origin: string, createToken: (role: string, name: string) => Promise<string>) {
  const tokens = new Map<string, Promise<string>>();
  let contracts = 0;

  async function token(who: string) {
    if (who.startsWith("nl_")) return who;
    if (!tokens.has(who)) tokens.set(who, createToken(who.replace(/\d+$/, ""), who));
    return tokens.get(who)!;
  }

  /** `route` is such as "POST /plans". A string or bytes are sent as CSV, and anything else as JSON. */
  async function call(who: string | null, route: string, payload?: unknown, headers: Record<string, string> = {}) {
    const [method, path] = route.split(" ");
    const isRaw = typeof payload === "string" || payload instanceof Uint8Array;
    const response = await fetch(`${origin}/api/v1${path}`, {
      method,
      headers: {
        ...(who && { authorization: `Bearer ${await token(who)}` }),
        "content-type": isRaw ? "text/csv" : "application/json",
        ...headers,
      },
      body: isRaw ? (payload as string) : JSON.stringify(payload),
    });
    const text = await response.text();
    const body: any =
      /json(;|$)/.test(response.headers.get("content-type") ?? "") &&
      !/ndjson/.test(response.headers.get("content-type")!)
        ? JSON.parse(text)
        : undefined;
    return { status: response.status, headers: response.headers, text, body };
  }

  async function ok(who: string, route: string, payload?: unknown) {
    const { status, text, body } = await call(who, route, payload);
    if (status >= 300) throw new Error(`${route} answered ${status}: ${text.slice(0, 800)}`);
    return body;
  }

  async function operate(request: object) {
    return ok("founder", `POST /operations/${(await ok("founder", "POST /operations", request)).id}/confirm`);
  }

  /** An approved contract with a list of its own. */
  async function contract({ people = 3, clauses = {}, id = `notes-${++contracts}` } = {}) {
    const document = overlay(overlay(SAMPLE_CONTRACT, { id, audience: { lists: [id] } }), clauses);
    let plans = 0;
    const self = {
      id,
      addresses: Array.from({ length: people }, (_, index) => `reader${index}@${id}.example`),
      approved: { version: 0, digest: "" },
      document: (changes = {}) => overlay(document, changes),
      upload: (addresses: string[]) =>
        ok(
          "founder",
          `PUT /audiences/${id}`,
          `email,name\n${addresses.map((address) => `${address},Robin\n`).join("")}`,
        ),
      async approve(changes = {}) {
        self.approved = await ok("agent", "POST /contracts", self.document(changes));
        await operate({ action: "approveContract", contract: id, version: self.approved.version });
      },
      /** A good plan with an id and a subject of its own. */
      plan(changes = {}) {
        const artifact = { ...SAMPLE_ARTIFACT, subject: `${SAMPLE_ARTIFACT.subject}, week ${++plans}` };
        return overlay(
          { id: `${id}-${plans}`, contract: { id, digest: self.approved.digest }, artifact, audience: { list: id } },
          changes,
        );
      },
      /** The plan's view, whether admitted or blocked. */
      submit: async (changes = {}) => (await call("agent", "POST /plans", self.plan(changes))).body,
    };
    await self.upload(self.addresses);
    await self.approve();
    return self;
  }

  function reaches(plan: { id: string }, state: string, seconds?: number) {
    return eventually(
      `${plan.id} to be ${state}`,
      async () => {
        const found = await ok("founder", `GET /plans/${plan.id}`);
        return found.state === state && found;
      },
      seconds,
    );
  }

  return { origin, token, call, ok, operate, contract, reaches };
}
