import { Webhook } from "standardwebhooks";
import { SECOND_MS } from "@/lib/base/duration";
import { messageOf } from "@/lib/base/refusal";

const PATIENCE_MS = 10 * SECOND_MS;

/** Posts JSON, signed as Standard Webhooks describes. Returns why it was not taken, or undefined if it was. */
export async function postWebhook(
  { url, secret }: { url: string; secret: string },
  message: { id: string; at: number; payload: unknown },
): Promise<string | undefined> {
  const body = JSON.stringify(message.payload);
  const headers = {
    "content-type": "application/json",
    "user-agent": "Ninelink",
    "webhook-id": message.id,
    "webhook-timestamp": String(Math.floor(message.at / SECOND_MS)),
    "webhook-signature": new Webhook(secret).sign(message.id, new Date(message.at), body),
  };
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const response = await fetch(url, { method: "POST", headers, body, redirect: "manual", signal });
    await response.body?.cancel();
    if (response.ok) return undefined;
    const isRedirect = response.status >= 300 && response.status < 400;
    return `It answered ${response.status}${isRedirect ? ", and redirects are not followed" : ""}.`;
  } catch (error) {
    return `It could not be reached: ${messageOf((error instanceof Error && error.cause) || error)}.`;
  }
}
