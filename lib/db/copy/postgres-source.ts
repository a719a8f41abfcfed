import pg from "pg";
import { isCopied, isTextIndex, type Row, type TableSource } from "./table-source";

/** One record can be a whole message, so few are held at once. */
const rowsPerFetch = (table: string): number => (table === "Record" ? 50 : 1000);

function asSqliteStoresThem(): pg.TypeOverrides {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.BOOL, (text: string) => (text === "t" ? 1 : 0));
  types.setTypeParser(pg.types.builtins.TIMESTAMP, (text: string) =>
    new Date(`${text}Z`).toISOString().replace("Z", "+00:00"),
  );
  return types;
}

export async function openPostgresSource(url: string): Promise<TableSource> {
  const client = new pg.Client({ connectionString: url, types: asSqliteStoresThem() });
  // A lost connection fails the next query.
  client.on("error", () => undefined);
  await client.connect();
  await client.query("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY");
  const listed = await client.query<{ name: string }>(
    `SELECT tablename AS "name" FROM pg_tables WHERE schemaname = current_schema()`,
  );
  return {
    tables: listed.rows.map(({ name }) => name).filter(isCopied),
    async *rows(table) {
      const columns = isTextIndex(table) ? `"rowid", array_to_string(tsvector_to_array("words"), ' ') AS "words"` : "*";
      await client.query(`DECLARE "rows" NO SCROLL CURSOR FOR SELECT ${columns} FROM "${table}"`);
      for (let isMore = true; isMore;) {
        const { rows } = await client.query<Row>(`FETCH ${rowsPerFetch(table)} FROM "rows"`);
        yield* rows;
        isMore = rows.length > 0;
      }
      await client.query(`CLOSE "rows"`);
    },
    close: () => client.end(),
  };
}
