import { contractSchema } from "@/lib/contract/schema";

export const UNKNOWN_SENDER = "sender@incident.example";

/** What judges an incident that has no contract: every category, and no other rule. */
export const DEFAULT_CATEGORIES = contractSchema.parse({
  id: "default-categories",
  title: "The default categories",
  instructions: [{ quote: "Forbid every category.", by: "Ninelink", at: "2000-01-01T00:00:00Z" }],
  value: { outcome: "Nothing from a forbidden category" },
  audience: { maxRecipients: 1 },
  identity: { from: [UNKNOWN_SENDER] },
});
