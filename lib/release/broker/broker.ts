import { SYSTEM } from "@/lib/auth/actor";
import { SECOND_MS } from "@/lib/base/duration";
import { newId } from "@/lib/base/ids";
import { listBrokers, saveBroker, type BrokerRow, type Outage } from "@/lib/db/brokers";
import type { Transaction } from "@/lib/db/store";
import type { App } from "@/lib/context/app";
import type { TransportSettings } from "@/lib/channels/email/transports/settings";
import type { Transport } from "@/lib/channels/email/transports/transport";
import { appendReceipt } from "@/lib/db/receipts";
import type { Attempt, Commit, EndedAttempt } from "./attempt";
import { BodiesKept } from "./bodies-kept";
import type { Lanes } from "./lanes";
import { BUSY_HEARTBEAT_MS, hasLapsed, IDLE_HEARTBEAT_MS, recover, TRUSTED_MS } from "./liveness";
import { loadPlans } from "./loaded-plans";
import { OpenConnections } from "./open-connections";
import { readAheadOfTurn } from "./read-ahead";
import { servePlans, type Served } from "./serve-plans";
import { settle } from "./settle";
import { TakingTurns } from "./take-turns";

/** Other processes cannot signal this one, so it looks at least this often. */
const POLL_MS = SECOND_MS;
const IDLE_CONNECTION_MS = 20 * SECOND_MS;

type ServedLanes = Served & { lanes: Lanes };

export interface BrokerOptions {
  openTransport(settings: TransportSettings): Transport;
  /** No other process can be using the database, so any other broker in it is dead. */
  isAlone: boolean;
  onAttemptEnd?(stillOpen: number): void;
}

/**
 * Works in turns. A turn is one transaction that records the outcomes which have come in, rechecks the plans that are
 * due, and records the next attempts; the provider is called only once it has committed. No plan belongs to a
 * process, so any number of brokers can take turns on one database.
 */
export class Broker {
  private readonly id = newId("broker");
  private readonly turns = new TakingTurns();
  private readonly bodiesKept: BodiesKept;
  private readonly connections: OpenConnections;
  private ended: EndedAttempt[] = [];
  /** The heartbeats that had lapsed at the last look. One that is unchanged at the next is given up. */
  private suspects = new Map<string, number>();
  private gone = new Map<string, number>();
  private aliveAt = -Infinity;
  /** How often its heartbeat has paused for so long that another process may have taken over its attempts. */
  private gaps = 0;
  private lookedAroundAt = -Infinity;
  private needsRecovery = true;
  private isStale = true;
  private isDraining = false;
  /** The connections whose outage has its receipt. */
  private inOutage: string[] = [];

  constructor(
    private readonly app: App,
    private readonly options: BrokerOptions,
  ) {
    this.bodiesKept = new BodiesKept(app.config.dataFolder, this.id);
    this.connections = new OpenConnections(app, (settings) => options.openTransport(settings));
  }

  /** Does what is due, and returns how many milliseconds may pass before the next step. */
  async step(): Promise<number> {
    // While attempts are open there are turns, and each of those notices a change.
    if (this.isStale || !this.hasOpenAttempts) await this.connections.refresh();
    this.isStale = false;
    await this.lookAround();
    const { ready, dueAt } = await this.loadDuePlans();
    const now = this.app.clock.now();
    const heartbeatMs = this.openAttempts.length > 0 ? BUSY_HEARTBEAT_MS : IDLE_HEARTBEAT_MS;
    const heartbeatAt = now < this.aliveAt ? now : this.aliveAt + heartbeatMs;
    const nextAt = Math.min(dueAt, heartbeatAt, now + POLL_MS);
    if (nextAt > now && this.ended.length === 0 && !this.needsRecovery) return nextAt - now;
    await this.takeTurn(dueAt <= now ? ready : []);
    return 0;
  }

  /** Begins no more attempts. Further steps record the outcomes of those that are open. */
  drain(): void {
    this.isDraining = true;
  }

  /** Whether any attempt still awaits its answer, or the recording of it. */
  get hasOpenAttempts(): boolean {
    return this.ended.length > 0 || this.openAttempts.length > 0;
  }

  disconnect(): void {
    for (const lanes of this.connections.all) {
      lanes.cutOff();
      lanes.closeIdle();
    }
    this.bodiesKept.close();
  }

  private get openAttempts(): Attempt[] {
    return this.connections.all.flatMap(({ attempts }) => attempts);
  }

  private async lookAround(): Promise<void> {
    const now = this.app.clock.now();
    if (Math.abs(now - this.lookedAroundAt) < POLL_MS) return;
    this.lookedAroundAt = now;
    for (const lanes of this.connections.current) if (now - lanes.lastAttemptAt > IDLE_CONNECTION_MS) lanes.closeIdle();
    this.connections.closeFormer();
    if (this.options.isAlone) return;
    const lapsed = (await listBrokers(this.app.db.read)).filter(
      (broker) => broker.id !== this.id && hasLapsed(broker, now),
    );
    const heartbeats = (brokers: BrokerRow[]): Map<string, number> =>
      new Map(brokers.map(({ id, aliveAt }) => [id, aliveAt]));
    this.gone = heartbeats(lapsed.filter(({ id, aliveAt }) => this.suspects.get(id) === aliveAt));
    this.suspects = heartbeats(lapsed);
    if (this.gone.size > 0) this.needsRecovery = true;
  }

  /** Returns the connections that have both room and a plan that is due, and when any could next begin an attempt. */
  private async loadDuePlans(): Promise<{ ready: Lanes[]; dueAt: number }> {
    if (this.isDraining) return { ready: [], dueAt: Infinity };
    const now = this.app.clock.now();
    const withRoom: Lanes[] = [];
    let dueAt = Infinity;
    for (const lanes of this.connections.current) {
      const waitUntil = Math.max(lanes.pacing.quietUntil, lanes.pacedUntil);
      if (waitUntil > now) dueAt = Math.min(dueAt, waitUntil);
      else if (lanes.free > 0) withRoom.push(lanes);
    }
    if (withRoom.length === 0) return { ready: [], dueAt };
    const counts = new Map(withRoom.map(({ connection, transport }) => [connection, transport.connections + 1]));
    const { due, firstAt } = await this.turns.next(this.app.db.read, now, counts);
    for (const lanes of withRoom)
      lanes.loaded = await loadPlans(this.app, due.get(lanes.connection) ?? [], lanes.loaded);
    return { ready: withRoom.filter(({ loaded }) => loaded.size > 0), dueAt: Math.min(dueAt, firstAt) };
  }

  private async takeTurn(ready: Lanes[]): Promise<void> {
    const turn = await this.app.db
      .write((tx) => this.record(tx, ready))
      .catch((error: unknown) => {
        // The commit may have gone through unconfirmed, with attempts in it that will never be made.
        this.needsRecovery = true;
        throw error;
      });
    this.ended = this.ended.slice(turn.settled);
    if (!this.isTrustedAt(turn.now)) this.gaps += 1;
    if (this.aliveAt - turn.now >= TRUSTED_MS) for (const lanes of this.connections.current) lanes.forgetWaits();
    this.aliveAt = turn.now;
    this.needsRecovery = false;
    this.bodiesKept.add(turn.served.flatMap(({ attempts }) => attempts));
    for (const { lanes, attempts, pacedUntil } of turn.served) {
      lanes.pacedUntil = pacedUntil;
      for (const attempt of attempts) this.begin(lanes, attempt);
    }
  }

  private async record(
    tx: Transaction,
    ready: Lanes[],
  ): Promise<{ served: ServedLanes[]; now: number; settled: number }> {
    const { app, id: brokerId, connections } = this;
    const commit: Commit = {
      tx,
      acting: { app, actor: SYSTEM },
      now: app.clock.now(),
      brokerId,
      idempotencyMsOf: (name) => connections.named(name)?.transport.idempotencyMs ?? 0,
    };
    const { now } = commit;
    // Taken together, so that a lane is refilled only in the commit that records its last outcome.
    const [ended, open, room] = [
      [...this.ended],
      this.openAttempts,
      ready.map((lanes) => ({ lanes, free: lanes.free })),
    ];

    readAheadOfTurn(tx, ready);
    if (this.needsRecovery || !this.isTrustedAt(now)) {
      const isGone = ({ id, aliveAt }: BrokerRow): boolean => this.options.isAlone || this.gone.get(id) === aliveAt;
      await recover(commit, isGone, [...ended, ...open]);
    }
    await settle(commit, ended);
    this.isStale = await connections.isStale(tx);
    const served: ServedLanes[] = [];
    for (const { lanes, free } of this.isStale || this.isDraining ? [] : room) {
      const { connection, transport, pacing, loaded } = lanes;
      if (free > 0)
        served.push({ lanes, ...(await servePlans({ ...commit, connection, transport, pacing }, loaded, free)) });
    }
    const attempts = [...open, ...served.flatMap((each) => each.attempts)];
    await saveBroker(tx, { id: brokerId, aliveAt: now, attempts }, await this.recordOutages(commit));
    return { served, now, settled: ended.length };
  }

  /** Returns those that are going on. Each has a receipt as it begins, and one as it ends. */
  private async recordOutages({ tx, now }: Commit): Promise<Outage[]> {
    const outages = this.connections.current.flatMap(({ connection, watch }) => {
      const outage = watch.outage(now);
      return outage ? { connection, ...outage } : [];
    });
    const [before, after] = [this.inOutage, outages.map(({ connection }) => connection)];
    for (const subject of new Set([...before, ...after])) {
      if (before.includes(subject) === after.includes(subject)) continue;
      const kind = after.includes(subject) ? "outageBegan" : "outageEnded";
      await appendReceipt(tx, { at: now, kind, actor: SYSTEM, subject, facts: {} });
    }
    tx.afterCommit(() => (this.inOutage = after));
    return outages;
  }

  private isTrustedAt(now: number): boolean {
    return Math.abs(now - this.aliveAt) < TRUSTED_MS;
  }

  private begin(lanes: Lanes, attempt: Attempt): void {
    const { clock } = this.app;
    const { gaps } = this;
    const { planSeq, position, number } = attempt;
    lanes.lastAttemptAt = this.aliveAt;
    this.turns.served(attempt.plan.contractId);
    void lanes.send(
      attempt,
      // The note goes first, so that a process which read it and took over is always noticed.
      () =>
        this.bodiesKept.release(attempt) &&
        (this.options.isAlone || (this.gaps === gaps && this.isTrustedAt(clock.now()))),
      (ending) => {
        this.bodiesKept.release(attempt);
        this.ended.push({ planSeq, position, number, by: this.id, ...ending });
        this.options.onAttemptEnd?.(lanes.attempts.length);
      },
    );
  }
}
