import { durationMs } from "@/lib/base/duration";
import type { Effect } from "./change";

/** How a clause moved. Where `removed` and `added` are left out, they are the clause's two values in words. */
export interface Shift {
  effect: Effect;
  removed?: string[];
  added?: string[];
  note?: string;
}

/** For a limit that may not be passed. One that is left out is no limit. */
export function compareCeilings(before = Infinity, after = Infinity): Effect {
  return after === before ? "neither" : after < before ? "stricter" : "looser";
}

export function compareFloors(before = 0, after = 0): Effect {
  return compareCeilings(after, before);
}

export function compareAges(before?: string, after?: string): Effect {
  const lengthOf = (age?: string): number | undefined => (age === undefined ? undefined : durationMs(age));
  return compareCeilings(lengthOf(before), lengthOf(after));
}

/** For a switch that blocks more when it is on. */
export function compareGuards(before: boolean, after: boolean): Effect {
  return compareFloors(Number(before), Number(after));
}

/** Makes the test of whether a list already accounts for an item. */
export type Covers = (list: readonly string[]) => (item: string) => boolean;

const includes: Covers = (list) => (item) => list.includes(item);

function compareLists(
  before: readonly string[],
  after: readonly string[],
  covers: Covers,
  more: Effect,
  fewer: Effect,
): Shift[] {
  const [wasCovered, isCovered] = [covers(before), covers(after)];
  const added = after.filter((item) => !wasCovered(item));
  const removed = before.filter((item) => !isCovered(item));
  const shifts: Shift[] = [
    ...(added.length > 0 ? [{ effect: more, removed: [], added }] : []),
    ...(removed.length > 0 ? [{ effect: fewer, removed, added: [] }] : []),
  ];
  return shifts.length > 0 ? shifts : [{ effect: "neither", note: "It is written differently, and means the same." }];
}

/** For a list in which each item permits something. */
export function compareAllowed(before: readonly string[], after: readonly string[], covers = includes): Shift[] {
  return compareLists(before, after, covers, "looser", "stricter");
}

/** For a list in which each item is one more rule to meet. */
export function compareRules(before: readonly string[], after: readonly string[], covers = includes): Shift[] {
  return compareLists(before, after, covers, "stricter", "looser");
}
