import { useDebounced } from "@/components/ui/use-debounced";

const SETTLE_MS = 100;

/** The email on screen, a moment late. What follows this does not hold up the step to the next email. */
export const useSettled = (planRef: string): string => useDebounced(planRef, SETTLE_MS);
