import { z } from "zod";
import { contractSchema } from "./schema";

/** A contract as it is written, before defaults are filled in. Editors complete keys and values from it. */
export function contractJsonSchema(): z.core.JSONSchema.JSONSchema {
  return z.toJSONSchema(contractSchema, { io: "input", unrepresentable: "any" });
}
