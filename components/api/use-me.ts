import { createContext, use } from "react";

type PersonRole = "founder" | "reviewer" | "writer";

export interface Me {
  id: string;
  name: string;
  email: string | null;
  role: PersonRole;
  demo: boolean;
  outbox: boolean;
}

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
