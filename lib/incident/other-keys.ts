import type { z } from "zod";
import type { OtherKey } from "./analysis";
import { KNOWN_KEYS, packetSchema, type Packet } from "./packet";

function beyond(schema: z.ZodObject, value: unknown, prefix: string): OtherKey[] {
  if (Array.isArray(value)) return value.flatMap((item, index) => beyond(schema, item, `${prefix}[${index}]`));
  return Object.entries(value ?? {})
    .filter(([key]) => !Object.hasOwn(schema.shape, key))
    .map(([key, kept]) => ({ path: prefix ? `${prefix}.${key}` : key, value: kept }));
}

/** What a packet holds that no rule reads. It is shown, so that a misspelt key does not vanish. */
export function otherKeysOf(packet: Packet): OtherKey[] {
  return [
    ...beyond(packetSchema, packet, ""),
    ...Object.entries(KNOWN_KEYS).flatMap(([part, schema]) => beyond(schema, packet[part], part)),
  ];
}
