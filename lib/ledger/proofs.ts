import { nodeHash, type LeafRange } from "./merkle";

export interface TreeHead {
  size: number;
  /** In hex. */
  root: string;
}

const isHash = (text: string): boolean => /^[0-9a-f]{64}$/.test(text);

function halves({ start, end }: LeafRange): [LeafRange, LeafRange] {
  let width = 1;
  while (width * 2 < end - start) width *= 2;
  return [
    { start, end: start + width },
    { start: start + width, end },
  ];
}

/** Walks down toward a leaf until `isGoal`, and gives the node reached and its siblings, lowest first. */
function descend(size: number, leaf: number, isGoal: (node: LeafRange) => boolean): [LeafRange, LeafRange[]] {
  let node = { start: 0, end: size };
  const siblings: LeafRange[] = [];
  while (!isGoal(node)) {
    const [left, right] = halves(node);
    siblings.unshift(leaf < left.end ? right : left);
    node = leaf < left.end ? left : right;
  }
  return [node, siblings];
}

/** The ranges whose roots are the inclusion proof of RFC 9162, 2.1.3.1. */
export function inclusionRanges(index: number, size: number): LeafRange[] {
  return descend(size, index, ({ start, end }) => end - start === 1)[1];
}

/** The ranges whose roots are the consistency proof of RFC 9162, 2.1.4.1. */
export function consistencyRanges(earlierSize: number, size: number): LeafRange[] {
  if (earlierSize === 0) return [];
  const [last, siblings] = descend(size, earlierSize - 1, ({ end }) => end === earlierSize);
  // A node that starts at 0 is the earlier tree itself, whose root the verifier has.
  return last.start === 0 ? siblings : [last, ...siblings];
}

export function verifyInclusion(leafHash: string, index: number, path: readonly string[], head: TreeHead): boolean {
  if (!Number.isSafeInteger(head.size) || !Number.isInteger(index) || index < 0 || index >= head.size) return false;
  const ranges = inclusionRanges(index, head.size);
  if (ranges.length !== path.length || ![leafHash, ...path].every(isHash)) return false;
  const root = ranges.reduce((below, { start }, step) => {
    const sibling = path[step] ?? "";
    return start < index ? nodeHash(sibling, below) : nodeHash(below, sibling);
  }, leafHash);
  return root === head.root;
}

export function verifyConsistency(earlier: TreeHead, later: TreeHead, path: readonly string[]): boolean {
  if (!Number.isSafeInteger(later.size) || earlier.size < 1 || earlier.size > later.size) return false;
  const ranges = consistencyRanges(earlier.size, later.size);
  if (ranges.length !== path.length || !path.every(isHash)) return false;

  const startsInPath = ranges[0]?.end === earlier.size;
  let earlierRoot = startsInPath ? (path[0] ?? "") : earlier.root;
  let laterRoot = earlierRoot;
  for (const [step, { start }] of [...ranges.entries()].slice(startsInPath ? 1 : 0)) {
    const sibling = path[step] ?? "";
    if (start < earlier.size) earlierRoot = nodeHash(sibling, earlierRoot);
    laterRoot = start < earlier.size ? nodeHash(sibling, laterRoot) : nodeHash(laterRoot, sibling);
  }
  return earlierRoot === earlier.root && laterRoot === later.root;
}
