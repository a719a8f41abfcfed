import { Argument, Option, type Command } from "commander";
import { collect } from "@/lib/cli/options";

export function addEvidenceCommands(program: Command): void {
  program
    .command("verify")
    .description("verify an exported log or receipt offline, and recompute its verdicts from any records")
    .argument("<file>")
    .option("--key <key>", "the log's public key, or a file that holds it")
    .option("--since <file>", "an earlier export or checkpoint, which this one must extend")
    .option("--contract <file>", "a contract that the file does not hold; may be repeated", collect)
    .option("--json", "print the result as JSON")
    .action(async (file, options) => (await import("@/lib/cli/verify")).verify(file, options));

  program
    .command("events")
    .description("read providers' webhook bodies, bounces (DSN) and complaints (ARF) offline")
    .argument("<file...>")
    .option("--json", "print a line for each file")
    .action(async (files, options) => (await import("@/lib/cli/events")).printEvents(files, options));

  program
    .command("attest")
    .description("attest a build link from CI, at NINELINK_URL with the builder's token in NINELINK_TOKEN")
    .addArgument(new Argument("<link>").choices(["code", "config", "image", "runtime"]))
    .option("--contract <id>", "the contract (default: the token's only one)")
    .option("--output <digest>", "what was made: sha256:… or gitCommit:…")
    .addOption(new Option("--file <file>", "a file whose SHA-256 is the output").conflicts("output"))
    .addOption(
      new Option("--provenance <file>", "SLSA provenance of the image").conflicts([
        "output",
        "file",
        "input",
        "transformer",
        "failed",
      ]),
    )
    .option("--subject <name>", "which subject of the provenance is the image")
    .option("--input <link=digest>", "what it was made from; may be repeated", collect)
    .option("--transformer <name>", "what made it, with its version")
    .option("--failed", "report that its checks failed")
    .action(async (link, options) => (await import("@/lib/cli/attest")).attest(link, options));
}
