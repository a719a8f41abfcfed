import { z } from "zod";
import { listErasures } from "@/lib/db/erasure";
import type { App } from "@/lib/services/app";
import { readRetentionDays } from "./retention";

export const privacySchema = z.object({ retentionDays: z.number().nullable(), erasuresUnderWay: z.number() });
export type Privacy = z.infer<typeof privacySchema>;

export async function readPrivacy({ db }: App): Promise<Privacy> {
  return { retentionDays: await readRetentionDays(db.read), erasuresUnderWay: (await listErasures(db.read)).length };
}
