import type { TreeHead } from "./proofs";
import { openNote, signNote, type NoteSigner, type NoteVerifier } from "./signed-note";

// The format is c2sp.org/tlog-checkpoint: the log's name, its size and its root, a line each.
const CHECKPOINT = /^([^\n]+)\n(0|[1-9]\d{0,14})\n([A-Za-z0-9+/]{43}=)\n/;

export interface Checkpoint extends TreeHead {
  origin: string;
}

export function signCheckpoint({ size, root }: TreeHead, signer: NoteSigner): string {
  return signNote(`${signer.name}\n${size}\n${Buffer.from(root, "hex").toString("base64")}\n`, signer);
}

/** The checkpoint, if this key signed it. */
export function openCheckpoint(note: string, verifier: NoteVerifier): Checkpoint | undefined {
  const [, origin, size, root] = CHECKPOINT.exec(openNote(note, verifier) ?? "") ?? [];
  if (!origin || !size || !root) return undefined;
  return { origin, size: Number(size), root: Buffer.from(root, "base64").toString("hex") };
}
