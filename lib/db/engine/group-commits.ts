import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import type { Driver, LockedTransaction } from "./driver";

const MOST_WRITES_PER_COMMIT = 64;
const LONGEST_GROUP_MS = 25;

/**
 * SQLite holds the thread while it commits. With a commit in every turn of the event loop, each step of each
 * conversation waits for the disk, and few writes are ready for the next. So where writes come together, the thread
 * gets this many times as long for other work. A lone writer never waits.
 */
const REST_PER_COMMIT = 2;
const LONGEST_REST_MS = 8;

type Work<Result> = (transaction: LockedTransaction, afterCommit: (callback: () => void) => void) => Promise<Result>;

interface Write {
  work: Work<unknown>;
  isUrgent: boolean;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

export interface WriteQueue {
  /** An urgent write goes ahead of the others, and shares its commit only with its like. */
  write<Result>(work: Work<Result>, isUrgent: boolean): Promise<Result>;
  drained(): Promise<void>;
}

/** Tells a write's caller how it ended, once its group is durable. */
type Answer = () => void;

/** The same transaction, but only what it reads ahead goes out until `before` has settled. */
function heldUntil(before: Promise<unknown>, transaction: LockedTransaction): LockedTransaction {
  const { sql, queryable } = transaction;
  return {
    ...transaction,
    sql: {
      dialect: sql.dialect,
      all: (text, params) => before.then(() => sql.all(text, params)),
      get: (text, params) => before.then(() => sql.get(text, params)),
      run: (text, params) => before.then(() => sql.run(text, params)),
      send: (text, params) => before.then(() => sql.send(text, params)),
      script: (text) => before.then(() => sql.script(text)),
    },
    queryable: {
      ...queryable,
      queryRaw: (query) => before.then(() => queryable.queryRaw(query)),
      executeRaw: (query) => before.then(() => queryable.executeRaw(query)),
    },
  };
}

/**
 * Runs a write under the savepoint that is open, and leaves one open for the next. It does not wait to hear whether
 * the write's last statements succeeded, so that the next can read ahead in the same round trip.
 */
async function runUnderSavepoint(
  transaction: LockedTransaction,
  { work, resolve, reject }: Write,
  before: Promise<unknown>,
): Promise<{ answer: Promise<Answer> }> {
  const { sql } = transaction;
  const callbacks: (() => void)[] = [];
  const [outcome] = await Promise.allSettled([
    work(heldUntil(before, transaction), (callback) => callbacks.push(callback)),
    before,
  ]);
  await before;

  async function keepOrUndo(): Promise<Answer> {
    try {
      if (outcome.status === "rejected") throw outcome.reason;
      await Promise.all([sql.run("RELEASE one_write"), sql.send("SAVEPOINT one_write")]);
      return () => {
        resolve(outcome.value);
        callbacks.forEach(queueMicrotask);
      };
    } catch (error) {
      await sql.script("ROLLBACK TO one_write").catch(() => Promise.reject(error));
      return () => reject(error);
    }
  }
  const answer = keepOrUndo();
  // Statements that a failed write had yet to prepare never were, which the driver learns only from their answers.
  if (outcome.status === "rejected") await answer;
  return { answer };
}

/** Runs writes one at a time. Those that wait together share a commit, each under a savepoint of its own. */
export function groupCommits(driver: Driver): WriteQueue {
  const waiting: Write[] = [];
  let draining: Promise<void> | undefined;
  let restUntil = 0;

  function commit(transaction: LockedTransaction, isShared: boolean): Promise<void> {
    const calledAt = performance.now();
    const committed = transaction.commit();
    const now = performance.now();
    restUntil = isShared ? now + Math.min((now - calledAt) * REST_PER_COMMIT, LONGEST_REST_MS) : 0;
    return committed;
  }

  /** A timer cannot wait for less than a millisecond. */
  const isResting = (): boolean =>
    restUntil - performance.now() >= 1 && waiting.length < MOST_WRITES_PER_COMMIT && !waiting[0]?.isUrgent;

  /** Runs the writes that share a transaction, and adds each to `group`. */
  async function runGroup(transaction: LockedTransaction, group: Write[]): Promise<Answer[]> {
    const answers: Promise<Answer>[] = [];
    const deadline = performance.now() + LONGEST_GROUP_MS;
    let before: Promise<unknown> = transaction.sql.send("SAVEPOINT one_write");
    for (let write = waiting.shift(); write; write = waiting.shift()) {
      group.push(write);
      const { answer } = await runUnderSavepoint(transaction, write, before);
      answers.push(answer);
      before = answer;
      if (waiting.length === 0 || !transaction.ahead) await answer;
      if (group.length >= MOST_WRITES_PER_COMMIT || performance.now() > deadline) break;
      if (waiting[0]?.isUrgent !== write.isUrgent) break;
    }
    return Promise.all(answers);
  }

  async function commitGroup(): Promise<void> {
    const group: Write[] = [];
    let transaction: LockedTransaction | undefined;
    try {
      transaction = await driver.begin();
      const answers = await runGroup(transaction, group);
      await commit(transaction, group.length > 1);
      for (const answer of answers) answer();
    } catch (error) {
      await transaction?.rollback();
      for (const { reject } of transaction ? group : waiting.splice(0)) reject(error);
    }
  }

  async function drain(): Promise<void> {
    while (waiting.length > 0) {
      while (isResting()) await sleep(1);
      // Requests that have already arrived get to join this group.
      await nextTurn();
      await commitGroup();
    }
    draining = undefined;
  }

  return {
    write: <Result>(work: Work<Result>, isUrgent: boolean) =>
      new Promise<Result>((resolve, reject) => {
        const place = isUrgent ? waiting.findLastIndex((other) => other.isUrgent) + 1 : waiting.length;
        waiting.splice(place, 0, { work, isUrgent, resolve, reject });
        draining ??= drain();
      }),
    drained: async () => draining,
  };
}
