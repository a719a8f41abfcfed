import type { Command } from "commander";
import { ROLES } from "@/lib/base/roles";
import { collect, dataOption, parsePort, portOption } from "@/lib/cli/options";

export function addServerCommands(program: Command): void {
  program
    .command("serve")
    .description("run the dashboard, the API and the broker")
    .addOption(dataOption())
    .addOption(portOption())
    .option("--host <host>", "the address to listen on", "127.0.0.1")
    .option("--smtp-port <n>", "also take mail by SMTP submission on this port", parsePort)
    .action(async (options) => (await import("@/lib/cli/serve")).serve(options));

  program
    .command("token")
    .description("manage tokens")
    .command("create")
    .description("print a new token; works while the server runs")
    .requiredOption("--role <role>", ROLES.join(", "))
    .requiredOption("--name <name>", "what will hold it")
    .option("--contract <id>", "limit it to this contract; may be repeated", collect)
    .addOption(dataOption())
    .action(async (options) => (await import("@/lib/cli/create-token")).printNewToken(options));
}
