import { z } from "zod";

const MOST_ENTRIES = 2000;
const WITHHELD = /^[[<(]?(redacted|withheld|unknown|n\/a)?[\]>)]?$/i;

const unlessWithheld = (value: unknown): unknown =>
  value === null || (typeof value === "string" && WITHHELD.test(value.trim())) ? undefined : value;

/** Real packets are redacted, so null, "" and "[redacted]" all read as a key that was left out. */
export function maybe<Schema extends z.ZodType>(
  schema: Schema,
): z.ZodOptional<z.ZodType<z.output<Schema> | undefined>> {
  return z.preprocess(unlessWithheld, schema.optional()).optional();
}

export function listOf<Item extends z.ZodType>(
  item: Item,
  most = MOST_ENTRIES,
): z.ZodDefault<z.ZodType<z.output<Item>[]>> {
  return z.preprocess((value) => unlessWithheld(value) ?? [], z.array(item).max(most)).default([]);
}

/** One of `names`, however it is cased or spaced: "Not established" is `notEstablished`. */
export function oneOf<const Name extends string>(names: readonly Name[]): z.ZodType<Name> {
  return z.preprocess((value) => (typeof value === "string" ? (nameFor(value, names) ?? value) : value), z.enum(names));
}

export function nameFor<Name extends string>(text: string, names: readonly Name[]): Name | undefined {
  const squeezed = text.replace(/[\s_-]/g, "").toLowerCase();
  return names.find((name) => name.toLowerCase() === squeezed);
}

const textOfAtMost = (length: number): z.ZodType<string> =>
  z.preprocess((value) => (typeof value === "number" ? String(value) : value), z.string().trim().min(1).max(length));

export const label = textOfAtMost(300);
export const prose = textOfAtMost(20_000);

export const count = z.preprocess(
  (value) => (typeof value === "string" && /^\d+$/.test(value.trim()) ? Number(value) : value),
  z.int().min(0),
);
