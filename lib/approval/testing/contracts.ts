import { contractSchema, type Contract, type ContractInput } from "@/lib/contract/schema";

export const SENDER = "news@shop.example";

export const GOOD_BODY =
  "Hello,\n\nThe autumn range is in the shop, and the wool comes from the same two farms as last year.\n\n## Care\n\nWash it cold and dry it flat.";

export const email = (markdown: string, subject = "Autumn wool") => ({ from: SENDER, subject, markdown });

type Changes = {
  [Key in keyof ContractInput]?: ContractInput[Key] extends unknown[]
    ? ContractInput[Key]
    : Partial<ContractInput[Key]>;
};

/** A small valid contract, with each named group merged over it. */
export function contractWith({ value, audience, identity, ...rest }: Changes = {}): Contract {
  return contractSchema.parse({
    id: "shop-news",
    title: "Shop news",
    instructions: [{ quote: "Tell customers what is new.", by: "owner@shop.example", at: "2026-09-01T09:00:00Z" }],
    value: { outcome: "The reader knows what is new.", ...value },
    audience: { lists: ["customers"], maxRecipients: 100, ...audience },
    identity: { from: [SENDER], ...identity },
    ...rest,
  });
}
