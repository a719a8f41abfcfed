import { LRUCache } from "lru-cache";
import { SECOND_MS } from "@/lib/base/duration";
import { messageOf, Refusal } from "@/lib/base/refusal";

/** Calls to SNS. Each URL has already been held to the topic's own origin. */
export interface Sns {
  fetchCertificate(url: string): Promise<string>;
  confirmSubscription(url: string): Promise<unknown>;
}

async function get(url: string): Promise<string> {
  try {
    const response = await fetch(url, { redirect: "error", signal: AbortSignal.timeout(10 * SECOND_MS) });
    if (!response.ok) throw new Error(`it answered ${response.status}`);
    return await response.text();
  } catch (error) {
    // SNS tries again after a 5xx.
    throw new Refusal("UNAVAILABLE", `Amazon SNS could not be asked: ${messageOf(error)}`);
  }
}

const certificates = new LRUCache<string, string>({ max: 20, fetchMethod: (url) => get(url) });

export const amazonSns: Sns = { fetchCertificate: (url) => certificates.forceFetch(url), confirmSubscription: get };
