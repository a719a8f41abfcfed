import type { Database } from "./store";

const QUERIES = {
  sqlite: `SELECT 'SQLite ' || sqlite_version() AS "name", (SELECT synchronous FROM pragma_synchronous) >= 2 AS "isDurable", unixepoch('subsec') * 1000 AS "now"`,
  postgresql: `SELECT 'PostgreSQL ' || split_part(current_setting('server_version'), ' ', 1) AS "name",
    current_setting('fsync') = 'on' AND current_setting('synchronous_commit') <> 'off' AS "isDurable", EXTRACT(EPOCH FROM clock_timestamp()) * 1000 AS "now"`,
};

/** Asked of the connection that writes, since its settings are the ones that matter. */
export async function describeDatabase(db: Database): Promise<{ name: string; isDurable: boolean; now: number }> {
  const row = await db.write(({ sql }) =>
    sql.get<{ name: string; isDurable: number | boolean; now: number }>(QUERIES[sql.dialect]),
  );
  return { name: row?.name ?? "", isDurable: Boolean(row?.isDurable), now: row?.now ?? 0 };
}
