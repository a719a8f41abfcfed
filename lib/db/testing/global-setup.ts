import { startPostgres } from "./postgres";

/** Starts one PostgreSQL server for a whole run. Each test makes a database of its own there. */
export default async function setUp(project: { provide(key: "postgresUrl", value: string): void }) {
  const server = await startPostgres();
  project.provide("postgresUrl", server.url);
  return server.stop;
}
