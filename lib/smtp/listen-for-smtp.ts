import { Refusal } from "@/lib/base/refusal";
import type { App } from "@/lib/services/app";

export async function listenForSmtp(_app: App, _address: { host: string; port: number }): Promise<() => Promise<void>> {
  throw new Refusal("UNAVAILABLE", "SMTP submission is not available.");
}
