import { digestOfJson } from "@/lib/base/digest";
import type { Contract } from "./schema";

/** Defaults are part of the digest, so a later change of defaults never alters what was approved. */
export function digestOfContract(contract: Contract): string {
  return digestOfJson(contract);
}
