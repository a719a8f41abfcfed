import { hash } from "node:crypto";

/** A perfect subtree: 2^level leaves, the `position`th of its size from the left. Hashes are in hex. */
export interface TreeNode {
  level: number;
  position: number;
  hash: string;
}

/** The leaves from `start` up to, and not including, `end`. */
export interface LeafRange {
  start: number;
  end: number;
}

const EMPTY_ROOT = hash("sha256", "", "hex");

export function nodeHash(left: string, right: string): string {
  return hash("sha256", Buffer.from(`01${left}${right}`, "hex"), "hex");
}

/** The root over neighbouring perfect subtrees, given largest first. */
export function joinSubtrees(hashes: readonly string[]): string {
  return hashes.length === 0 ? EMPTY_ROOT : hashes.reduceRight((right, left) => nodeHash(left, right));
}

/** The perfect subtrees that make up a range which is itself a node of an RFC 9162 tree, largest first. */
export function subtreesOf({ start, end }: LeafRange): Omit<TreeNode, "hash">[] {
  if (start >= end) return [];
  let level = 0;
  while (2 ** (level + 1) <= end - start) level += 1;
  return [{ level, position: start / 2 ** level }, ...subtreesOf({ start: start + 2 ** level, end })];
}

/** An RFC 9162 tree that keeps only its right edge, so that its memory grows with the logarithm of its size. */
export class GrowingTree {
  private readonly edge: TreeNode[];
  size: number;

  constructor(edge: readonly TreeNode[] = []) {
    this.edge = [...edge];
    this.size = edge.reduce((size, node) => size + 2 ** node.level, 0);
  }

  /** `onNode` is told of each subtree that this leaf completes. */
  append(leafHash: string, onNode?: (node: TreeNode) => void): void {
    let node: TreeNode = { level: 0, position: this.size, hash: leafHash };
    for (let left = this.edge.at(-1); left?.level === node.level; left = this.edge.at(-1)) {
      this.edge.pop();
      node = { level: node.level + 1, position: left.position / 2, hash: nodeHash(left.hash, node.hash) };
      onNode?.(node);
    }
    this.edge.push(node);
    this.size += 1;
  }

  root(): string {
    return joinSubtrees(this.edge.map((node) => node.hash));
  }
}

export function rootOf(leafHashes: readonly string[]): string {
  const tree = new GrowingTree();
  for (const leafHash of leafHashes) tree.append(leafHash);
  return tree.root();
}
