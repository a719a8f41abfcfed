export const PERSON_ROLES = ["founder", "reviewer", "writer"] as const;
export const ROLES = [...PERSON_ROLES, "agent", "builder", "sync"] as const;
export type Role = (typeof ROLES)[number];
