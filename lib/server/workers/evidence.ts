import { HOUR_MS, SECOND_MS } from "@/lib/base/duration";
import type { Worker } from "@/lib/services/app";
import { carryOutErasures } from "@/lib/services/privacy/erase-person";
import { applyRetention } from "@/lib/services/privacy/retention";
import { searchIndexWorker, subtreeWorker } from "@/lib/services/receipts/workers";
import { repeatEvery } from "@/lib/services/repeat";

export const evidenceWorkers: Worker[] = [
  subtreeWorker,
  searchIndexWorker,
  repeatEvery("erasure", SECOND_MS, carryOutErasures),
  repeatEvery("retention", HOUR_MS, applyRetention),
];
