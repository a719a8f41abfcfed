import type { Command } from "commander";

export function addContractCommands(program: Command): void {
  program
    .command("test")
    .description("run a contract's examples; exits 1 if they would prevent its approval")
    .argument("<contract...>")
    .option("--json", "print a report a line")
    .action(async (files, options) => (await import("@/lib/cli/test-contracts")).testContracts(files, options));

  program
    .command("diff")
    .description("class each change between two contracts as looser, stricter or neither")
    .argument("<old>")
    .argument("<new>")
    .option("--json", "print the changes as JSON")
    .option("--fail-on-looser", "exit 1 if any change is, or may be, looser")
    .action(async (before, after, options) =>
      (await import("@/lib/cli/diff-contracts")).diffContracts(before, after, options),
    );
}
