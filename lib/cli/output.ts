import colors from "picocolors";

export const EXIT = { fine: 0, refused: 1, badInput: 2 } as const;

/** Keeps the worst status of a command that reads several files. */
export function raiseExit(status: number): void {
  process.exitCode = Math.max(Number(process.exitCode ?? 0), status);
}

/** Users' text must not be able to steer a terminal. */
export function plain(text: string): string {
  return text.replace(/(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, "\ufffd");
}

export function print(line = ""): void {
  process.stdout.write(`${line}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value));
}

export function printError(message: string): void {
  for (const line of plain(message).split("\n")) process.stderr.write(`${colors.red(colors.bold("error"))}: ${line}\n`);
}
