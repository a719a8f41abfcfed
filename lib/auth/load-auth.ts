import type { Store } from "@/lib/db/store";
import type { Auth, AuthSettings } from "./create-auth";

const instances = new WeakMap<object, Auth>();

/** The library is slow to import, and a server that only agents use never needs it. */
export async function loadAuth(settings: AuthSettings, store: Store): Promise<Auth> {
  const auth = instances.get(store.prisma) ?? (await import("./create-auth")).createAuth(settings, store);
  instances.set(store.prisma, auth);
  return auth;
}
