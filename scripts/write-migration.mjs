// npm run db:migration -- NAME [REVISION]
// Writes, for each database, the SQL from the schema at a git revision to today's. With no revision it starts from
// nothing, and adds the statements in prisma/sql that Prisma cannot express.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { bindMigrationAwareSqlAdapterFactory } from "@prisma/driver-adapter-utils";
import * as engine from "@prisma/schema-engine-wasm/schema_engine_bg";
import { root } from "./support/run.mjs";
import { DIALECTS, schemaFor } from "./support/schemas.mjs";

const [name, revision] = process.argv.slice(2);
if (!name) throw new Error("Usage: npm run db:migration -- NAME [REVISION]");

const engineFolder = dirname(createRequire(import.meta.url).resolve("@prisma/schema-engine-wasm"));
const { instance } = await WebAssembly.instantiate(readFileSync(join(engineFolder, "schema_engine_bg.wasm")), {
  "./schema_engine_bg.js": engine,
});
engine.__wbg_set_wasm(instance.exports);
instance.exports.__wbindgen_start?.();

/** Comparing two schemas reads no database, though the engine asks for one. */
function unconnected(provider) {
  const nothing = async () => ({ columnNames: [], columnTypes: [], rows: [] });
  const adapter = {
    provider,
    adapterName: "none",
    queryRaw: nothing,
    executeRaw: async () => 0,
    executeScript: nothing,
    startTransaction: nothing,
    dispose: nothing,
  };
  return bindMigrationAwareSqlAdapterFactory({
    provider,
    adapterName: "none",
    connect: async () => adapter,
    connectToShadowDb: async () => adapter,
  });
}

function extraSql(dialect) {
  const names = readdirSync(join(root, "prisma/sql")).sort();
  const wanted = names.filter((file) => [dialect, "sql"].includes(file.split(".")[1]));
  return wanted.map((file) => readFileSync(join(root, "prisma/sql", file), "utf8")).join("\n");
}

for (const dialect of DIALECTS) {
  const target = (content) => ({ tag: "schemaDatamodel", files: [{ path: "schema.prisma", content }] });
  const schema = schemaFor(dialect);
  const differ = await engine.SchemaEngine.new(
    { datamodels: [["schema.prisma", schema]] },
    () => {},
    unconnected(dialect === "sqlite" ? "sqlite" : "postgres"),
  );
  const { stdout } = await differ.diff({
    from: revision ? target(schemaFor(dialect, revision)) : { tag: "empty" },
    to: target(schema),
    script: true,
    exitCode: null,
    filters: { externalTables: [], externalEnums: [] },
  });
  const folder = join(root, "prisma/migrations", dialect, name);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "migration.sql"), revision ? stdout : `${stdout}${extraSql(dialect)}`);
}
