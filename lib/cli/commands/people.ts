import type { Command } from "commander";
import { dataOption, portOption } from "@/lib/cli/options";

export function addPeopleCommands(program: Command): void {
  program
    .command("sign-in-link")
    .description("print a one-time link for a founder who is locked out; works while the server runs")
    .option("--email <address>", "which founder, if there are several")
    .addOption(dataOption())
    .addOption(portOption())
    .action(async (options) => (await import("@/lib/cli/sign-in-link")).printSignInLink(options));
}
