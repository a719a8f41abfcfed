// Generates a Prisma client for each database.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root, runTool } from "./support/run.mjs";
import { DIALECTS, schemaFor } from "./support/schemas.mjs";

const folder = join(root, ".cache", "prisma");
mkdirSync(folder, { recursive: true });
for (const dialect of DIALECTS) {
  const file = join(folder, `${dialect}.prisma`);
  writeFileSync(file, schemaFor(dialect));
  // Generating never runs the schema engine, so any existing file spares its download.
  runTool("prisma", ["generate", "--schema", file, "--no-hints"], { PRISMA_SCHEMA_ENGINE_BINARY: process.execPath });
}
