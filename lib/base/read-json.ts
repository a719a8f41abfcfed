import type { z } from "zod";
import { assertJsonFits, assertShallow } from "./document-limits";
import { messageOf } from "./refusal";
import { parseWith, refuseInput } from "./schema-problems";

/** Reads JSON that a program wrote. For files that people write, `readDocument` gives better messages. */
export function readJson<Schema extends z.ZodType>(text: string, schema: Schema, name: string): z.output<Schema> {
  assertJsonFits(text, name);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (cause) {
    throw refuseInput(name, [{ message: text.trim() ? `is not JSON: ${messageOf(cause)}` : "is empty" }]);
  }
  assertShallow(value, name);
  return parseWith(schema, value, name);
}
