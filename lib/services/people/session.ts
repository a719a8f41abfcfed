import type { Actor } from "@/lib/auth/actor";
import type { App } from "@/lib/services/app";

export async function actorOfSession(_app: App, _cookie: string): Promise<Actor | undefined> {
  return undefined;
}

/** A one-time link for the first founder, or undefined once a founder has signed in. */
export async function firstSignInLink(_app: App, _origin: string): Promise<string | undefined> {
  return undefined;
}
