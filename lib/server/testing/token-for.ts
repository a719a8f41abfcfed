import { OPERATOR } from "@/lib/auth/actor";
import type { App } from "@/lib/context/app";
import { createToken, newTokenSchema } from "@/lib/services/tokens/create-token";

export async function tokenFor(app: App, role: string, name: string, contracts?: string[]) {
  return (await createToken(app, OPERATOR, newTokenSchema.parse({ role, name, contracts }))).token;
}
