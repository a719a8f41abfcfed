import type { Command } from "commander";

export function addSendingCommands(_program: Command): void {}
