import { z } from "zod";
import { artifactSchema } from "@/lib/artifact/schema";
import { addressSchema, digestSchema, idSchema, instantSchema } from "@/lib/base/fields";

const addresses = z.array(addressSchema).max(1000);

const audienceSchema = z
  .strictObject({
    list: idSchema.optional(),
    expectedCount: z.int().min(0).optional(),
    to: addresses.optional(),
    cc: addresses.optional(),
    bcc: addresses.optional(),
  })
  .superRefine(({ list, expectedCount, to = [], cc = [], bcc = [] }, context) => {
    const named = to.length + cc.length + bcc.length;
    if (list === undefined && named === 0) context.addIssue("needs either list or to");
    if (list !== undefined && named > 0) context.addIssue("takes either list or to, cc and bcc, but not both");
    if (list === undefined && expectedCount !== undefined) context.addIssue("takes expectedCount only with list");
  });

/** A request to send one email. */
export const planSchema = z.strictObject({
  id: idSchema,
  contract: z.strictObject({ id: idSchema, digest: digestSchema }),
  artifact: artifactSchema,
  audience: audienceSchema,
  sources: z
    .array(z.strictObject({ url: z.string().trim().min(1).max(4000), observedAt: instantSchema }))
    .max(200)
    .default([]),
  notBefore: instantSchema.optional(),
  notAfter: instantSchema.optional(),
  continues: idSchema.optional(),
  runtime: digestSchema.optional(),
  notes: z.string().max(20_000).optional(),
});
export type Plan = z.output<typeof planSchema>;
export type PlanInput = z.input<typeof planSchema>;

/** Everyone named in a one-to-one plan, once each. */
export function directRecipients({ audience }: Plan): string[] {
  return [...new Set([...(audience.to ?? []), ...(audience.cc ?? []), ...(audience.bcc ?? [])])];
}
