import type { Worker } from "@/lib/services/app";

export const sendingWorkers: Worker[] = [];
