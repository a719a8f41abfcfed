import type { z } from "zod";
import { assertShallow } from "./read-document";
import { messageOf } from "./refusal";
import { parseWith, refuseInput } from "./schema-problems";

/** Reads JSON that a program wrote. For files that people write, `readDocument` gives better messages. */
export function readJson<Schema extends z.ZodType>(text: string, schema: Schema, name: string): z.output<Schema> {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (cause) {
    throw refuseInput(name, [{ message: text.trim() ? `is not JSON: ${messageOf(cause)}` : "is empty" }]);
  }
  assertShallow(value, name);
  return parseWith(schema, value, name);
}
