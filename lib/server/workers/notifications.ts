import type { Worker } from "@/lib/services/app";

export const notificationWorkers: Worker[] = [];
