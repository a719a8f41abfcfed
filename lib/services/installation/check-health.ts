import { z } from "zod";
import { Refusal } from "@/lib/base/refusal";
import { readSetting } from "@/lib/db/settings";
import type { App } from "@/lib/services/app";

export async function checkHealth(app: App): Promise<{ status: "ready" }> {
  await readSetting(app.db.read, "keyFingerprint", z.string()).catch(() => {
    throw new Refusal("UNAVAILABLE", "The database does not answer.", { retryAfterSeconds: 5 });
  });
  return { status: "ready" };
}
