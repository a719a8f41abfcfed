import { BroadcastChannel } from "node:worker_threads";
import { clearEvidenceCaches } from "@/lib/incident/evidence-cache";

const threads = new BroadcastChannel("ninelink.forgetEvidence");
threads.onmessage = clearEvidenceCaches;
threads.unref();

/** Has every thread of this process drop what it has worked out from incidents' evidence. */
export function forgetEvidence(): void {
  clearEvidenceCaches();
  threads.postMessage(null);
}
