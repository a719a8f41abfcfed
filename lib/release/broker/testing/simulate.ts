import { rmSync } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { OPERATOR } from "@/lib/auth/actor";
import { DAY_MS, MINUTE_MS, SECOND_MS } from "@/lib/base/duration";
import { Refusal } from "@/lib/base/refusal";
import { readConfig } from "@/lib/config/config";
import { listBrokers } from "@/lib/db/brokers";
import { listDeliveries } from "@/lib/db/deliveries";
import { findPlanIn, listOpenPlans } from "@/lib/db/plans";
import { borrowDatabase } from "@/lib/db/testing/postgres";
import { openApp } from "@/lib/server/open-app";
import { manualClock } from "@/lib/server/testing/installation";
import { scratchFolder } from "@/lib/server/testing/server-process";
import { cancelPlan } from "@/lib/release/cancel-plan";
import { pauseSending } from "@/lib/release/pauses";
import { reportAnswer } from "@/lib/release/report-answer";
import { addSuppression } from "@/lib/release/suppress";
import { seededRandom } from "@/bench/support/emails";
import type { App } from "@/lib/context/app";
import { breachesAtRest } from "./invariants";
import { FATES } from "./simulated-provider";
import { DatabaseFault, PEOPLE, World, type Process, type Traits } from "./world";

const EVENTS = 70;

export async function step({ broker }: Process) {
  await broker.step().catch((error) => (error instanceof DatabaseFault ? undefined : Promise.reject(error)));
}

/** Everything that can happen, each with its weight. */
function eventsOf(
  world: World,
  random: () => number,
  advance: (ms: number) => void,
  clockGoesBack: boolean,
): [number, () => unknown][] {
  const { app, id, provider, processes, plans } = world;
  const pick = <Item>(items: readonly Item[]) => items[Math.floor(random() * items.length)]!;
  /** Half of all stops race a turn. The model learns of a stop once both are over. */
  const racing = async <Result>(stop: Promise<Result>) =>
    (await Promise.all([stop, random() < 0.5 && step(pick(processes))]))[0];

  async function moveCalls() {
    for (const call of provider.calls.filter(() => random() < 0.7))
      provider.moveOn(call, random() < 0.65 ? "accept" : pick(FATES));
    await nextTurn();
  }
  function crash() {
    const index = pick([0, 1]);
    provider.forget(processes[index]!);
    processes[index] = world.startProcess();
  }
  async function freeze() {
    const awake = pick(processes);
    for (const seconds of [6, 1]) await Promise.resolve(advance(seconds * SECOND_MS)).then(() => step(awake));
  }
  async function togglePause() {
    if (world.isPaused) world.isPaused = !(await world.operate({ action: "resumeSending", contract: id }));
    else world.isPaused = Boolean(await racing(pauseSending(app, OPERATOR, { contract: id })));
  }
  /** Plans that were admitted for periods of their own all come due at once. */
  async function pileUp() {
    if (!world.isPaused) await togglePause();
    for (const periods of [0, 1, 2]) await world.submit(undefined, periods * world.traits.budgetMs);
    advance(2 * world.traits.budgetMs);
    await togglePause();
  }
  async function cancel() {
    const plan = pick(plans);
    plan.isCancelled = await racing(
      cancelPlan(app, OPERATOR, plan.id).then(Boolean, (error) =>
        error instanceof Refusal ? false : Promise.reject(error),
      ),
    );
  }
  async function suppress() {
    const address = pick(world.addresses);
    await racing(addSuppression(app, OPERATOR, { address, reason: "manual" }));
    world.suppressed.add(address);
  }
  async function answer() {
    const address = pick(world.addresses);
    await racing(reportAnswer(app, OPERATOR, { address }));
    world.answered.add(address);
  }
  async function unlist() {
    const leaving = pick(world.addresses);
    const staying = world.addresses.filter((address) => address !== leaving);
    await world.upload(staying);
    world.listed = new Set(staying);
    world.everUnlisted.add(leaving);
  }
  /** A founder who reads the provider's log, and then retries what is not in it. */
  async function resolveAndRetry() {
    const { id: plan, keys } = pick(plans);
    const unknown = await listDeliveries(app.db.read, (await findPlanIn(app.db.read, id, plan))!.seq, {
      state: "outcomeUnknown",
      limit: PEOPLE,
    });
    for (const { address: recipient, position } of clockGoesBack ? [] : unknown) {
      const as = provider.taken.some(({ message }) => message.key === keys[position]) ? "accepted" : "failed";
      await world.operate({ action: "resolveUnknown", plan, recipient, as });
    }
    await world.operate({ action: "retryFailed", plan });
  }
  async function approve() {
    world.approved = await racing(world.approve(random() < 0.5));
  }
  /** Two processes race for the same emails, or one races a cancellation. */
  async function carry() {
    if (random() < 0.7) return world.carryOver(...processes);
    const plan = pick(plans);
    const cancelling = cancelPlan(app, OPERATOR, plan.id).then(() => (plan.isCancelled = true));
    await Promise.allSettled([cancelling, world.carryOver(pick(processes))]);
  }
  async function judgeAgain() {
    await world.choose(({ unsent }) => unsent === "waiting");
    await world.operate({ action: "judgeAgain", contract: id });
  }

  return [
    [30, () => step(pick(processes))],
    [4, () => Promise.all(processes.map(step))],
    [28, moveCalls],
    [10, () => advance(Math.ceil(random() * 2 * SECOND_MS))],
    [2, () => advance(Math.ceil(random() * 7 * MINUTE_MS))],
    [clockGoesBack ? 2 : 0, () => advance(-Math.ceil(random() * MINUTE_MS))],
    [3, crash],
    [3, freeze],
    [3, () => (pick(processes).fault = pick(["before", "after"] as const))],
    [4, () => world.submit(random() < 0.5 ? pick(plans) : undefined)],
    [2, approve],
    [5, carry],
    [1, judgeAgain],
    [2, togglePause],
    [world.traits.budgetMs === MINUTE_MS ? 1.5 : 0, pileUp],
    [1, cancel],
    [1, suppress],
    [world.traits.followUps ? 2 : 0, answer],
    [1, unlist],
    [2, () => world.operate({ action: "resumePlan", plan: pick(plans).id })],
    [3, resolveAndRetry],
  ];
}

/** Ends the faults and lifts every stop that can be lifted. The brokers must then finish by themselves. */
async function comeToRest(world: World, advance: (ms: number) => void) {
  const { app, id, provider, processes } = world;
  world.isPaused &&= !(await world.operate({ action: "resumeSending", contract: id }));
  for (let round = 0, calm = 0; round < 200 && calm < 3; round++) {
    await world.carryOver(...processes);
    const open = await listOpenPlans(app.db.read, id);
    for (const plan of open) if (plan.state === "held") await world.operate({ action: "resumePlan", plan: plan.id });
    for (const process of processes) await step(process);
    const isQuiet = provider.calls.length === 0;
    while (provider.calls[0]) provider.moveOn(provider.calls[0], "accept");
    await nextTurn();
    if (isQuiet) advance(open.length > 0 ? MINUTE_MS : 6 * SECOND_MS);
    const isUnsettled = (await listBrokers(app.db.read)).some(({ attempts }) => attempts.length > 0);
    calm = isQuiet && open.length === 0 && !isUnsettled ? calm + 1 : 0;
  }
}

/** Makes so many events happen, each chosen by its weight. */
export async function runEvents(count: number, random: () => number, events: [number, () => unknown][]) {
  const total = events.reduce((sum, [weight]) => sum + weight, 0);
  for (let done = 0; done < count; done++) {
    let roll = random() * total;
    await events.find(([weight]) => (roll -= weight) < 0)![1]();
  }
}

export async function onScratchApp<Result>(work: (app: App, clock: ReturnType<typeof manualClock>) => Promise<Result>) {
  const [data, clock, database] = [scratchFolder(), manualClock(), await borrowDatabase()];
  const app = await openApp(readConfig({ DATABASE_URL: database?.url, NINELINK_LOG_LEVEL: "error" }, { data }), clock);
  try {
    return await work(app, clock);
  } finally {
    await app.db.close();
    await database?.giveBack();
    rmSync(data, { recursive: true, force: true });
  }
}

/** Runs the real broker and services through one random history for each seed, and returns what went wrong. */
export async function simulate(seeds: number[], traitsOf: (seed: number) => Partial<Traits> = () => ({})) {
  const faults: string[] = [];
  let [taken, carried] = [0, 0];
  await onScratchApp(async (app, clock) => {
    for (const seed of seeds) {
      const random = seededRandom(seed);
      const clockGoesBack = random() < 0.25;
      const world = new World(app, `seed-${seed}`, {
        hasCanary: random() < 0.3,
        hasKeys: random() < 0.4,
        delayMs: random() < 0.3 ? 2 * SECOND_MS : 0,
        budget: PEOPLE + Math.floor(random() * 2 * PEOPLE),
        budgetMs: clockGoesBack || random() < 0.5 ? DAY_MS : MINUTE_MS,
        maxPerRecipient: random() < 0.2 ? 1 : undefined,
        ...traitsOf(seed),
      });
      await world.upload(world.addresses);
      world.listed = new Set(world.addresses);
      world.approved = await world.approve();
      await world.submit();
      await runEvents(EVENTS, random, eventsOf(world, random, clock.advance, clockGoesBack));
      await comeToRest(world, clock.advance);
      faults.push(...[...world.faults, ...(await breachesAtRest(world))].map((fault) => `seed ${seed}: ${fault}`));
      taken += world.provider.taken.length;
      carried += world.provider.taken.filter((call) => world.planOf(call).from).length;
    }
  });
  return { faults, taken, carried };
}

export const firstSeeds = (count: number) => Array.from({ length: count }, (_, seed) => seed);
