// Training renders, splits and hashes text with the product's own code, so that the two cannot differ.
// Each line of input is JSON, and is answered by one line of JSON.
import { once } from "node:events";
import { createInterface } from "node:readline";
import { z } from "zod";
import { readArtifactFile } from "@/lib/channels/email/read/read-artifact-file";
import { Refusal } from "@/lib/base/refusal";
import { loadReaderModel } from "@/lib/encoder/reader-weights";
import { endingFeatures } from "@/lib/rules/reader/ending-features";
import { firstOpinion } from "@/lib/rules/reader/first-stage";
import { forEachFeature } from "@/lib/rules/reader/features";
import type { ReaderModel } from "@/lib/rules/reader/margin";
import { passagesOf } from "@/lib/rules/reader/passages";

const split = (text: string): string[] => passagesOf(text, true).map(({ start, end }) => text.slice(start, end));

async function passagesOfFile(input: unknown): Promise<string[]> {
  const [name, content] = z.tuple([z.string(), z.string()]).parse(input);
  try {
    const { body } = await readArtifactFile(name, Buffer.from(content));
    return passagesOf(body.text, body.kind === "text")
      .filter(({ start, end }) => !body.code.some((code) => code.start <= start && end <= code.end))
      .map(({ start, end }) => body.text.slice(start, end));
  } catch (error) {
    if (error instanceof Refusal) return [];
    throw error;
  }
}

function featuresOf(text: string): number[] {
  const features: number[] = [];
  forEachFeature(text, 0, text.length, (feature) => features.push(feature));
  return features;
}

let model: ReaderModel | undefined;

/** By the committed weights. JSON has no infinity, which is the opinion of a single word. */
const opinionOf = (text: string): number =>
  Math.max(firstOpinion((model ??= loadReaderModel()).machinery, text, 0, text.length), -99);

const JOBS = {
  opinion: (input: unknown) => opinionOf(z.string().parse(input).normalize("NFKC")),
  file: passagesOfFile,
  split: (input: unknown) => split(z.string().parse(input).normalize("NFKC")),
  features: (input: unknown) => featuresOf(z.string().parse(input)),
  ending: (input: unknown) => endingFeatures(z.string().parse(input)),
};

const job = JOBS[z.enum(["file", "split", "features", "opinion", "ending"]).parse(process.argv[2])];
for await (const line of createInterface({ input: process.stdin })) {
  const hasRoom = process.stdout.write(`${JSON.stringify(await job(JSON.parse(line)))}\n`);
  if (!hasRoom) await once(process.stdout, "drain");
}
