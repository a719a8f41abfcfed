import { createContext } from "react";

/** Which finding is chosen. The email and the clauses beside it share one. */
export interface MarkChoice {
  chosen: string | null;
  choose: (id: string | null) => void;
}

export const MarkContext = createContext<MarkChoice | null>(null);
