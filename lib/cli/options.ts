import { InvalidArgumentError, Option } from "commander";

export const dataOption = (): Option =>
  new Option("--data <dir>", "the data folder (default: NINELINK_DATA, or ./data)");

export function parsePort(text: string): number {
  if (!/^\d{1,5}$/.test(text) || Number(text) > 65_535)
    throw new InvalidArgumentError("A port is a number from 0 to 65535.");
  return Number(text);
}

export const portOption = (): Option =>
  new Option("--port <n>", "the port of the dashboard and the API").argParser(parsePort).default(3000);

/** For an option that may be given several times. */
export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];
