import { useSyncExternalStore } from "react";

const never = (): (() => void) => () => undefined;

/** False in the prerendered page, and true once its script is running. */
export function useIsHydrated(): boolean {
  return useSyncExternalStore(
    never,
    () => true,
    () => false,
  );
}
