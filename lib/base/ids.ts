import { randomBytes } from "node:crypto";

/** An unguessable id, such as `op_3f9c…`. */
export function newId(prefix: string): string {
  return `${prefix}_${randomBytes(10).toString("hex")}`;
}
