import type { OperationKind } from "@/lib/services/operations/operation";

export const peopleOperations: OperationKind[] = [];
