import { addressParser } from "postal-mime";
import { z } from "zod";

export const PROVIDERS = ["resend", "postmark", "sendgrid", "mailgun", "ses"] as const;
export type Provider = (typeof PROVIDERS)[number];

/** A provider, or a report that came back by mail: a bounce (DSN) or a complaint (ARF). */
export type EventSource = Provider | "dsn" | "arf";

export const EVENT_KINDS = [
  "accepted",
  "delivered",
  "deferred",
  "soft_bounce",
  "hard_bounce",
  "rejected",
  "suppressed",
  "complaint",
  "unsubscribe",
  "resubscribe",
  "open",
  "click",
] as const;
export type EventKind = (typeof EVENT_KINDS)[number];

/** What happened to one message for one recipient. */
export interface DeliveryEvent {
  source: EventSource;
  kind: EventKind;
  recipient: string | null;
  /** The provider's id for the message. A report has only the Message-ID. */
  messageId: string | null;
  /** When the source says that it happened. */
  at: string | null;
  /** The source's own name for the event. */
  label: string;
  /** The receiving server's or the provider's explanation. */
  detail?: string;
  /** The Message-ID header, without its brackets. */
  headerId?: string;
  /** The tag that the broker put on the message. */
  tag?: string;
  /** The address that was mailed, where forwarding made `recipient` another. */
  originalRecipient?: string;
}

/** A field that providers leave out, set to null or fill with another type, none of which spoils the event. */
export const looseText = z.string().min(1).optional().catch(undefined);

/** An ISO date, a mail date or Unix seconds, as an instant in UTC. */
export const looseInstant = z
  .unknown()
  .optional()
  .transform((value) => {
    const date = new Date(typeof value === "number" ? value * 1000 : typeof value === "string" ? value : Number.NaN);
    return Number.isNaN(date.getTime()) ? null : date.toISOString();
  });

/** The name under which the broker's tag travels in a provider's metadata. */
export const looseTag = z
  .object({ ninelink_id: z.union([z.string(), z.array(z.string())]) })
  .transform(({ ninelink_id: tag }) => [tag].flat()[0])
  .optional()
  .catch(undefined);

export function bareAddress(text: string | undefined): string | null {
  return (text && addressParser(text, { flatten: true })[0]?.address) || null;
}

export function withoutBrackets(text: string | undefined): string | undefined {
  return (text && (/<([^<>]*)>/.exec(text)?.[1] ?? text).trim()) || undefined;
}

/** Looks a provider's label up in a table, without reaching the keys that every object inherits. */
export function kindIn(table: Record<string, EventKind>, label: string | undefined): EventKind | undefined {
  return label !== undefined && Object.hasOwn(table, label) ? table[label] : undefined;
}
