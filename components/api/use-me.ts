import { createContext, use } from "react";
import type { PERSON_ROLES } from "@/lib/base/roles";
import type { MeView } from "@/lib/services/people/read-me";

export type PersonRole = (typeof PERSON_ROLES)[number];
export type Me = MeView & { role: PersonRole };

export const MeContext = createContext<Me | null>(null);

/** The person who is signed in. The shell shows no page until it knows. */
export function useMe(): Me {
  const me = use(MeContext);
  if (!me) throw new Error("useMe needs the app shell");
  return me;
}

/** Why this person may not act, for a Button's `unavailable`; undefined when they may. */
export function useRoleReason(...roles: PersonRole[]): string | undefined {
  return roles.includes(useMe().role) ? undefined : `Only a ${roles.join(" or a ")} can do this.`;
}
