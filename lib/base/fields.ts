import { z } from "zod";

/** A name chosen by a user, which has to be safe in a URL, a header and a file name. */
export const idSchema = z
  .string()
  .regex(
    /^[A-Za-z0-9][\w.:@+-]{0,199}$/,
    "must be 1 to 200 letters, digits or . _ - : @ +, starting with a letter or digit",
  );

export const digestSchema = z
  .string()
  .toLowerCase()
  .regex(/^sha256:[0-9a-f]{64}$/, "must be sha256: and 64 hexadecimal digits");

const ATOM = String.raw`[\p{L}\p{M}\p{N}!#$%&'*+/=?^_\x60{|}~-]+`;
const LABEL = String.raw`[\p{L}\p{M}\p{N}-]+`;
const ADDRESS = new RegExp(String.raw`^${ATOM}(?:\.${ATOM})*@${LABEL}(?:\.${LABEL})+$`, "u");

export function isAddress(text: string): boolean {
  return text.length <= 254 && ADDRESS.test(text);
}

export function domainOf(address: string): string {
  return address.slice(address.lastIndexOf("@") + 1);
}

/** A bare address, in lower case because addresses compare without regard to case. */
export const addressSchema = z.string().trim().toLowerCase().refine(isAddress, "must be an email address");

const zonedInstant = z.iso.datetime({ offset: true });

/** An instant with a zone, rewritten in UTC. */
export const instantSchema = z.string().transform((text, context) => {
  const spelt = text
    .trim()
    .toUpperCase()
    .replace(/^([\d-]{10})[ T](\d\d:\d\d)(?!:)/, "$1T$2:00")
    .replace(/^([\d-]{10}) /, "$1T")
    .replace(/ ?UTC$/, "Z")
    .replace(/(T[\d:.]+) ?([+-]\d\d):?(\d\d)?$/, (_, time, hours, minutes = "00") => `${time}${hours}:${minutes}`);
  const inUtc = zonedInstant.safeParse(spelt).success && toInstant(Date.parse(spelt));
  // An offset can carry a year past its four digits, and what is stored has to be readable again.
  if (inUtc && /^\d/.test(inUtc)) return inUtc;
  context.addIssue(
    zonedInstant.safeParse(`${spelt}Z`).success
      ? "has no time zone, so it is ambiguous: add Z or an offset such as +02:00"
      : "must be a date and time with a zone, such as 2026-10-05T09:00:00Z",
  );
  return z.NEVER;
});

export function toInstant(epochMs: number): string {
  return new Date(epochMs).toISOString();
}
