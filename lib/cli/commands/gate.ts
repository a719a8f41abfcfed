import type { Command } from "commander";

export function addGateCommands(program: Command): void {
  program
    .command("check")
    .description("judge plans (.json, .yaml) or emails (.eml, .html, .md, .txt) offline")
    .argument("<file...>")
    .requiredOption("--contract <file>", "the contract, taken as approved")
    .option("--at <instant>", "when the plan is submitted (default: now)")
    .option("--json", "print a verdict a line")
    .action(async (files, options) => (await import("@/lib/cli/check")).check(files, options));

  program
    .command("digest")
    .description("print a contract's digest")
    .argument("<file>")
    .action(async (file) => (await import("@/lib/cli/digest")).printDigest(file));
}
