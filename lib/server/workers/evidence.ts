import type { Worker } from "@/lib/services/app";
import { searchIndexWorker, subtreeWorker } from "@/lib/services/receipts/workers";

export const evidenceWorkers: Worker[] = [subtreeWorker, searchIndexWorker];
