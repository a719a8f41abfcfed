import { readFileSync, statSync } from "node:fs";
import type { z } from "zod";
import { readDocument } from "@/lib/base/read-document";
import { messageOf, Refusal } from "@/lib/base/refusal";
import { EXIT, printError, printJson, raiseExit } from "./output";

const MOST_FILE_BYTES = 64 * 1024 * 1024;

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
};

export function unreadableFile(path: string, error: unknown): Refusal {
  return new Refusal(
    "MALFORMED",
    `${path}: ${CAUSES[(error as NodeJS.ErrnoException).code ?? ""] ?? messageOf(error)}`,
  );
}

export function readUserFile(path: string): Buffer {
  try {
    if (statSync(path).size <= MOST_FILE_BYTES) return readFileSync(path);
  } catch (error) {
    throw unreadableFile(path, error);
  }
  throw new Refusal("TOO_LARGE", `${path}: it is larger than 64 MB`);
}

export function readDocumentFile<Schema extends z.ZodType>(path: string, schema: Schema): z.output<Schema> {
  return readDocument(readUserFile(path), schema, path);
}

/** Runs `work` on each file. A bad file is reported, and does not stop the rest. */
export async function forEachFile(
  files: string[],
  { json }: { json?: boolean },
  work: (file: string) => Promise<void>,
): Promise<void> {
  for (const file of files) {
    await work(file).catch((error: unknown) => {
      const cause = messageOf(error);
      const message = cause.includes(file) ? cause : `${file}: ${cause}`;
      if (json) printJson({ file, error: message });
      else printError(message);
      raiseExit(EXIT.badInput);
    });
  }
}
