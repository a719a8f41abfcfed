import { prismaAdapter } from "better-auth/adapters/prisma";
import { createAuthEndpoint } from "better-auth/api";
import { setSessionCookie } from "better-auth/cookies";
import { betterAuth } from "better-auth/minimal";
import { z } from "zod";
import { DAY_MS, SECOND_MS } from "@/lib/base/duration";
import { newId } from "@/lib/base/ids";
import type { Config } from "@/lib/config/config";
import type { Keys } from "@/lib/config/keys";
import type { Store } from "@/lib/db/store";

const SESSION_MS = 30 * DAY_MS;

export interface AuthSettings {
  config: Config;
  keys: Keys;
}

/** The library's own sign-in hashes the password as it writes, which would hold the write lock for all that time. */
const openSession = createAuthEndpoint(
  "/open-session",
  { method: "POST", body: z.object({ personId: z.string() }) },
  async (call) => {
    const { internalAdapter } = call.context;
    const user = await internalAdapter.findUserById(call.body.personId);
    if (!user) throw new Error("A session needs a person.");
    await setSessionCookie(call, { user, session: await internalAdapter.createSession(user.id) });
  },
);

/** better-auth over one store. Its HTTP handler is never mounted: use cases call it, inside their transactions. */
// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- the library infers it from the options
export function createAuth({ config, keys }: AuthSettings, { prisma, sql }: Store) {
  return betterAuth({
    database: prismaAdapter(prisma, { provider: sql.dialect }),
    secret: keys.sessions.toString("hex"),
    baseURL: config.publicUrl ?? "http://localhost",
    telemetry: { enabled: false },
    logger: { disabled: true },
    user: { modelName: "person", additionalFields: { role: { type: "string", input: false } } },
    account: { modelName: "credential" },
    // With both, reading a session never writes.
    session: { expiresIn: SESSION_MS / SECOND_MS, disableSessionRefresh: true, deferSessionRefresh: true },
    advanced: {
      // Cookies ignore ports, so two installations on one host need different names.
      cookiePrefix: `ninelink-${keys.fingerprint.slice(0, 8)}`,
      database: { generateId: ({ model }) => newId(model === "user" ? "person" : model), validateSchema: false },
    },
    plugins: [{ id: "open-session", endpoints: { openSession } }],
  });
}

export type Auth = ReturnType<typeof createAuth>;
