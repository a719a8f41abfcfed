import { LRUCache } from "lru-cache";
import type { Sql, SqlValue } from "@/lib/db/store";

/** What nearly every email reads, and hardly any write changes. */
const STEADY_TABLES = new Set([
  "Attestation",
  "Contract",
  "ContractVersion",
  "Correction",
  "Pause",
  "QueuePage",
  "Setting",
  "Suppression",
]);
const MOST_PARAMETERS = 4;

/** Tables alone have names that start with a capital. */
const TABLE = /(?<=")[A-Z]\w*(?=")/g;

const effects = new LRUCache<string, "readsSteady" | "reads" | "changesSteady" | "changes">({
  max: 1000,
  memoMethod(text) {
    const areSteady = (text.match(TABLE) ?? []).map((table) => STEADY_TABLES.has(table));
    if (!/^\s*SELECT\b/.test(text)) return areSteady.includes(true) ? "changesSteady" : "changes";
    return areSteady.includes(true) && !areSteady.includes(false) ? "readsSteady" : "reads";
  },
});

type Answers = Map<string, Promise<object[]>>;

export interface RememberedReads {
  sql: Sql;
  /** Asks a read now, and keeps its answer for `sql`. Its own promises never settle. */
  ahead: Sql;
  /** For the transaction's changes that do not pass through `sql`. */
  forget(): void;
}

/**
 * Spares a transaction the round trip for a read that it has asked before. It holds the write lock, so only its own
 * changes can alter an answer. A read of steady tables is kept until one of them changes, and any other that was
 * asked ahead until anything does.
 */
export function rememberReads(sql: Sql): RememberedReads {
  const [steady, early]: [Answers, Answers] = [new Map(), new Map()];

  function forget(): void {
    steady.clear();
    early.clear();
  }

  function watched<Result>(query: (text: string, params?: readonly SqlValue[]) => Result): typeof query {
    return (text, params) => {
      const effect = effects.memo(text);
      if (effect === "changesSteady") forget();
      else if (effect === "changes") early.clear();
      return query(text, params);
    };
  }

  function answerTo(text: string, params: readonly SqlValue[], isAhead: boolean): Promise<object[]> {
    const effect = effects.memo(text);
    const isSteady = effect === "readsSteady" && params.length <= MOST_PARAMETERS;
    const mayBeEarly = (isAhead || early.size > 0) && effect.startsWith("reads");
    if (!isSteady && !mayBeEarly) return watched(sql.all<object>)(text, params);
    const [answers, key] = [isSteady ? steady : early, JSON.stringify(params) + text];
    const answer = answers.get(key) ?? sql.all<object>(text, params);
    if (isSteady || isAhead) answers.set(key, answer);
    return answer.then((rows) => rows.map((row) => ({ ...row })));
  }

  const never = (): Promise<never> => new Promise(() => undefined);
  function askAhead(text: string, params: readonly SqlValue[] = []): Promise<never> {
    // A failure is met by whoever asks again, or by the next statement.
    if (effects.memo(text).startsWith("reads")) answerTo(text, params, true).catch(() => undefined);
    return never();
  }

  const all = <Row>(text: string, params: readonly SqlValue[] = []): Promise<Row[]> =>
    answerTo(text, params, false) as Promise<Row[]>;
  return {
    forget,
    ahead: { dialect: sql.dialect, all: askAhead, get: askAhead, run: never, send: never, script: never },
    sql: {
      dialect: sql.dialect,
      all,
      get: async <Row>(text: string, params?: readonly SqlValue[]) => (await all<Row>(text, params))[0],
      run: watched(sql.run),
      send: watched(sql.send),
      script(text) {
        forget();
        return sql.script(text);
      },
    },
  };
}
