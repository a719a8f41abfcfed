import { z } from "zod";

/** In the order in which a founder should read them. `unproven` may loosen, so it counts as a loosening. */
export const EFFECTS = ["looser", "unproven", "stricter", "neither"] as const;
export type Effect = (typeof EFFECTS)[number];

export const changeSchema = z.object({
  clause: z.string(),
  label: z.string(),
  effect: z.enum(EFFECTS),
  /** What went and what came, in plain words. */
  removed: z.array(z.string()),
  added: z.array(z.string()),
  /** Why it has this effect, where the values do not show it. */
  note: z.string().optional(),
});
export type Change = z.infer<typeof changeSchema>;

export function mayLoosen({ effect }: Pick<Change, "effect">): boolean {
  return effect === "looser" || effect === "unproven";
}
