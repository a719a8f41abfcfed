import { BroadcastChannel } from "node:worker_threads";
import { expect, onTestFinished, test, vi } from "vitest";
import { evidenceCache } from "@/lib/incident/evidence-cache";
import { forgetEvidence } from "./forget-evidence";

test("a thread tells the others to forget evidence, and forgets it when another tells it to", async () => {
  const other = new BroadcastChannel("ninelink.forgetEvidence");
  onTestFinished(() => other.close());
  await new Promise((resolve) => {
    other.onmessage = resolve;
    forgetEvidence();
  });

  const cache = evidenceCache({ max: 1 }).set("names", ["Wren Quillon"]);
  other.postMessage(null);
  await vi.waitFor(() => expect(cache.size).toBe(0));
});
