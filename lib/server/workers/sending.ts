import { brokerWorker } from "@/lib/broker/run-broker";
import type { Worker } from "@/lib/services/app";

export const sendingWorkers: Worker[] = [brokerWorker];
