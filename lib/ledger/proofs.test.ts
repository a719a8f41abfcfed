import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { leafHashOf } from "./leaf";
import { GrowingTree, joinSubtrees, rootOf, subtreesOf, type LeafRange, type TreeNode } from "./merkle";
import { consistencyRanges, inclusionRanges, verifyConsistency, verifyInclusion } from "./proofs";

const entries = Array.from({ length: 34 }, (_, index) => `entry ${index}`);
const leaves = entries.map(leafHashOf);
const sizes = leaves.map((_, index) => index + 1);
const headAt = (size: number) => ({ size, root: rootOf(leaves.slice(0, size)) });
const pathOf = (ranges: LeafRange[]) => ranges.map(({ start, end }) => rootOf(leaves.slice(start, end)));
const spoilt = (path: string[]) => [[...path, leaves[0]!], ...path.map((_, step) => path.with(step, "0".repeat(64)))];

/** The recursive definition of RFC 9162, 2.1.1. */
function definedRoot(list: string[]): Buffer {
  const sha = createHash("sha256");
  if (list.length === 1) sha.update(Buffer.of(0)).update(list[0]!);
  if (list.length > 1) {
    const split = 2 ** Math.ceil(Math.log2(list.length) - 1);
    sha.update(Buffer.concat([Buffer.of(1), definedRoot(list.slice(0, split)), definedRoot(list.slice(split))]));
  }
  return sha.digest();
}

test("every root agrees with the RFC's definition, and can be rebuilt from stored subtrees", () => {
  const stored: TreeNode[] = leaves.map((hash, position) => ({ level: 0, position, hash }));
  const tree = new GrowingTree();
  for (const leaf of leaves) tree.append(leaf, (node) => stored.push(node));
  for (const size of [0, ...sizes]) {
    const edge = subtreesOf({ start: 0, end: size }).map(({ level, position }) =>
      stored.find((node) => node.level === level && node.position === position)!,
    );
    expect(headAt(size).root).toBe(definedRoot(entries.slice(0, size)).toString("hex"));
    expect(joinSubtrees(edge.map(({ hash }) => hash))).toBe(headAt(size).root);
    expect(new GrowingTree(edge).size).toBe(size);
  }
});

test("the proofs for seven leaves are those of the RFC's example", () => {
  const shown = (ranges: LeafRange[]) => ranges.map(({ start, end }) => `${start}-${end}`).join(" ");
  expect(shown(inclusionRanges(3, 7))).toBe("2-3 0-2 4-7");
  expect(shown(inclusionRanges(6, 7))).toBe("4-6 0-4");
  expect(shown(consistencyRanges(3, 7))).toBe("2-3 3-4 0-2 4-7");
  expect(shown(consistencyRanges(4, 7))).toBe("4-7");
  expect(shown(consistencyRanges(6, 7))).toBe("4-6 6-7 0-4");
});

test.each([1, 2, 7, 16, 33])("in a tree of %i, each inclusion proof holds for its own leaf and place alone", (size) => {
  const head = headAt(size);
  for (let index = 0; index < size; index += 1) {
    const path = pathOf(inclusionRanges(index, size));
    expect(verifyInclusion(leaves[index]!, index, path, head)).toBe(true);
    expect(verifyInclusion(leaves[index]!, index + 1, path, head)).toBe(false);
    expect(verifyInclusion(leaves[index + 1]!, index, path, head)).toBe(false);
    expect(spoilt(path).some((wrong) => verifyInclusion(leaves[index]!, index, wrong, head))).toBe(false);
  }
});

test.each([1, 2, 7, 16, 33])("in a tree of %i, each consistency proof holds for the true history alone", (size) => {
  const later = headAt(size);
  for (const earlier of sizes.slice(0, size).map(headAt)) {
    const path = pathOf(consistencyRanges(earlier.size, size));
    expect(verifyConsistency(earlier, later, path)).toBe(true);
    expect(verifyConsistency({ ...earlier, root: leaves[33]! }, later, path)).toBe(false);
    expect(spoilt(path).some((wrong) => verifyConsistency(earlier, later, wrong))).toBe(false);
  }
});
