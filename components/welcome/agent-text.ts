import type { Contract } from "@/lib/contract/schema";

/** What a founder pastes to their agent. */
export function agentText(origin: string, token: string, { id, identity, audience }: Contract): string {
  const [list] = audience.lists;
  const plan = {
    id: "a-new-id-for-each-email",
    contract: { id, digest: "DIGEST" },
    artifact: { from: identity.from[0], subject: "SUBJECT", markdown: "BODY" },
    audience: list ? { list } : { to: ["RECIPIENT"] },
  };
  return `From now on, send all email through Ninelink, and never any other way. It checks each email against a contract that I approved, then releases it.

API: ${origin}/api/v1 (described at ${origin}/reference)
MCP: ${origin}/mcp
Header for both: Authorization: Bearer ${token}

1. Before each draft, read GET /contracts/${id}/brief. It has the rules and the current digest.
2. Submit the email with POST /plans, or judge it without sending with POST /check:
${JSON.stringify(plan)}
3. A 201 means admitted, which is not yet delivered. GET /plans/{id} says how far it has got.
4. A 422 means blocked. Do what each finding's fix says, and submit again under a new id.
5. When I correct an email, pass my exact words on with POST /corrections:
${JSON.stringify({ contract: id, quote: "MY WORDS" })}`;
}
