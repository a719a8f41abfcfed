import { PrismaPg } from "@prisma/adapter-pg";
import type { SqlQuery, SqlQueryable } from "@prisma/driver-adapter-utils";
import pg from "pg";
import { PrismaClient } from "@/lib/db/generated/postgresql/client";
import type { Sql, SqlValue, Store } from "@/lib/db/store";
import { LOCK_WAIT_MS, type Driver, type LockedTransaction } from "./driver";
import { rememberReads } from "./remembered-reads";

const WRITE_LOCK = 0x6e696e65;
const MOST_NAMED_STATEMENTS = 1000;
const MOST_UNANSWERED = 64;
const MOST_UNSENT_BYTES = 1_000_000;

/** The server ends a transaction that has gone quiet for this long, so a frozen process cannot keep the write lock. */
const FROZEN_AFTER_MS = 10_000;

/** An email is compressed under the lock, and the default method is several times slower. A server may lack this one. */
const PREFER_LZ4 = `SELECT set_config(name, 'lz4', false) FROM pg_settings
  WHERE name = 'default_toast_compression' AND source = 'default' AND 'lz4' = ANY(enumvals)`;

const { INT8, NUMERIC } = pg.types.builtins;
const countsAsNumbers = new pg.TypeOverrides();
for (const type of [INT8, NUMERIC]) countsAsNumbers.setTypeParser(type, Number);

const statements = new Map<string, { name: string; text: string }>();

function statementFor(text: string): { name?: string; text: string } {
  const known = statements.get(text);
  if (known) return known;
  let count = 0;
  const numbered = text.replaceAll("?", () => `$${++count}`);
  if (statements.size >= MOST_NAMED_STATEMENTS) return { text: numbered };
  const statement = { name: `s${statements.size}`, text: numbered };
  statements.set(text, statement);
  return statement;
}

/** PostgreSQL refuses NUL in text. JSON escapes it, so only display copies such as a subject are touched. */
function withoutNul<Value>(value: Value): Value | string {
  return typeof value === "string" && value.includes("\0") ? value.replaceAll("\0", "\ufffd") : value;
}

type Query = (text: string, params?: readonly SqlValue[]) => Promise<pg.QueryResult>;

const queryOver =
  (client: pg.Pool | pg.PoolClient): Query =>
  (text, params = []) =>
    client.query({ ...statementFor(text), values: params.map(withoutNul), types: countsAsNumbers });

function sqlOver(client: pg.Pool | pg.PoolClient, query = queryOver(client)): Sql {
  return {
    dialect: "postgresql",
    all: async (text, params) => (await query(text, params)).rows,
    get: async (text, params) => (await query(text, params)).rows[0],
    run: async (text, params) => (await query(text, params)).rowCount ?? 0,
    send: async (text, params) => void (await query(text, params)),
    script: async (text) => void (await client.query(text)),
  };
}

/** Statements go out without waiting for those before them, and all that are made at one time go in one packet. */
function pipelinedSqlOver(client: pg.PoolClient): Sql {
  const { stream } = client.connection;
  let unanswered = 0;
  let unheardFailure: Error | undefined;

  const issue: Query = (text, params) => {
    if (stream.writableCorked === 0) {
      stream.cork();
      process.nextTick(() => stream.uncork());
    }
    return queryOver(client)(text, params);
  };
  // Answers come in order, so with this one it is known how all that was sent before has ended.
  const ask: Query = (text, params) =>
    issue(text, params).finally(() => {
      unanswered = 0;
      if (unheardFailure) throw unheardFailure;
    });
  return {
    ...sqlOver(client, ask),
    async send(text, params) {
      // A write that only sends, as in copying a table, must not get far ahead of the server.
      if (++unanswered > MOST_UNANSWERED || stream.writableLength > MOST_UNSENT_BYTES) await ask(text, params);
      else issue(text, params).catch((error: Error) => (unheardFailure ??= error));
    },
    async script(text) {
      await client.query(text);
      // After a failure, only a rollback gets this far.
      unheardFailure = undefined;
    },
  };
}

function cleaned(queryable: SqlQueryable, beforeEach: () => void = () => undefined): SqlQueryable {
  function clean(query: SqlQuery): SqlQuery {
    beforeEach();
    return { ...query, args: query.args.map(withoutNul) };
  }
  return {
    provider: "postgres",
    adapterName: queryable.adapterName,
    queryRaw: (query) => queryable.queryRaw(clean(query)),
    executeRaw: (query) => queryable.executeRaw(clean(query)),
  };
}

function openPool(url: string, config: pg.PoolConfig, settings: string[]): pg.Pool {
  // Every query here is written for an index, and a plan cached while a table was small would go on scanning it.
  const ours = ["enable_seqscan=off", "jit=off", ...settings].map((setting) => `-c ${setting}`);
  // The driver would let a URL's options replace ours. Of two settings of one name, the server takes the later.
  const location = new URL(url);
  const options = [...location.searchParams.getAll("options"), ...ours].join(" ");
  location.searchParams.delete("options");
  const pool = new pg.Pool({
    connectionString: location.href,
    ...config,
    options,
    keepAlive: true,
    connectionTimeoutMillis: 10_000,
    application_name: "ninelink",
  });
  // A lost connection fails the query that meets it, and the pool opens another.
  pool.on("error", () => undefined).on("connect", (client) => client.on("error", () => undefined));
  return pool;
}

/** psql takes `sslmode=require` to mean that any certificate will do, so this refusal comes as a surprise. */
function explainUntrusted(error: NodeJS.ErrnoException): never {
  if (!/SELF_SIGNED|UNABLE_TO_(VERIFY|GET_ISSUER)/.test(error.code ?? "")) throw error;
  throw new Error(
    `${error.message}. Ninelink verifies the database's certificate, under sslmode=require too. Save your host's CA certificate, and add sslrootcert=/path/to/ca.pem to the URL.`,
  );
}

export async function openPostgres(url: string): Promise<Driver> {
  // The best way to search depends on whether the word is rare, so readers plan each query afresh.
  const readers = openPool(url, { max: 8 }, ["default_transaction_read_only=on", "plan_cache_mode=force_custom_plan"]);
  const writers = openPool(url, { max: 1, pipeline: true }, [
    `idle_in_transaction_session_timeout=${FROZEN_AFTER_MS}`,
    `lock_timeout=${LOCK_WAIT_MS}`,
  ]);
  writers.on("connect", (client) => void client.query(PREFER_LZ4).catch(() => undefined));
  await readers.query("SELECT 1").catch(explainUntrusted);
  const [readAdapter, writeAdapter] = await Promise.all([
    new PrismaPg(readers).connect(),
    new PrismaPg(writers).connect(),
  ]);

  async function begin(): Promise<LockedTransaction> {
    const transaction = await writeAdapter.startTransaction();
    // The adapter has no way to give out its connection, and Prisma and raw SQL must share one.
    const { client } = transaction as unknown as { client: pg.PoolClient };
    async function rollback(): Promise<void> {
      // If this fails the connection is gone, and the server has rolled back.
      await client.query("ROLLBACK").catch(() => undefined);
      await transaction.rollback();
    }
    try {
      await client.query(`SELECT pg_advisory_xact_lock(${WRITE_LOCK})`);
    } catch (error) {
      await rollback();
      throw error;
    }
    const { sql, ahead, forget } = rememberReads(pipelinedSqlOver(client));
    return {
      queryable: cleaned(transaction, forget),
      sql,
      ahead,
      rollback,
      async commit() {
        // After an error that somebody caught, COMMIT rolls back and raises nothing.
        const { command } = await client.query("COMMIT");
        if (command !== "COMMIT") throw new Error("The transaction was rolled back.");
        await transaction.commit();
      },
    };
  }

  return {
    provider: "postgres",
    reader: { adapter: Object.assign(Object.create(readAdapter), cleaned(readAdapter)), sql: sqlOver(readers) },
    // Both clients are generated from one schema.
    createClient: (factory) => new PrismaClient({ adapter: factory }) as unknown as Store["prisma"],
    begin,
    close: async () => void (await Promise.all([readers.end(), writers.end()])),
  };
}
