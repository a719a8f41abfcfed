import type { KeyObject } from "node:crypto";
import { z } from "zod";
import { Refusal } from "@/lib/base/refusal";
import { shorten } from "@/lib/base/text";
import { outputSchema, type AttestationFact } from "./attestation";
import { isSignedBy } from "./dsse";
import { findStatements, type FoundStatement } from "./statements";

/** Newest first. */
const SLSA_TYPES = ["v1", "v0.2", "v0.1"].map((version) => `https://slsa.dev/provenance/${version}`);

// Builders fill these fields as they please, so one of another shape is read as absent.
const maybe = <Schema extends z.ZodType>(schema: Schema): z.ZodCatch<z.ZodOptional<Schema>> =>
  schema.optional().catch(undefined);

const resource = maybe(z.object({ uri: maybe(z.string()), digest: maybe(z.record(z.string(), z.string())) }));
const builder = maybe(z.object({ id: z.string() }));
const workflowEnvironment = maybe(z.object({ GITHUB_SHA: z.string() }));

const predicateSchema = z
  .object({
    builder,
    invocation: maybe(z.object({ configSource: resource })),
    materials: maybe(z.array(resource)),
    runDetails: maybe(z.object({ builder })),
    buildDefinition: maybe(
      z.object({
        externalParameters: maybe(z.object({ source: resource, configSource: resource })),
        internalParameters: workflowEnvironment,
        resolvedDependencies: maybe(z.array(resource)),
      }),
    ),
  })
  .catch({});

function commitOf({
  invocation,
  materials = [],
  buildDefinition,
}: z.infer<typeof predicateSchema>): string | undefined {
  const { externalParameters, internalParameters, resolvedDependencies = [] } = buildDefinition ?? {};
  const named = [externalParameters?.source, externalParameters?.configSource, invocation?.configSource];
  const candidates = [...named, ...resolvedDependencies, ...materials].map((each) => {
    const inUri = /\/commit\/([0-9a-f]{40})$/.exec(each?.uri ?? "")?.[1];
    // A package's SHA-1 is no commit.
    return each?.digest?.gitCommit ?? (each?.uri?.startsWith("pkg:") ? undefined : each?.digest?.sha1) ?? inUri;
  });
  return [...candidates, internalParameters?.GITHUB_SHA]
    .map((commit) => outputSchema.safeParse(`gitCommit:${commit}`).data)
    .find((commit) => commit !== undefined);
}

function builtDigestOf({ statement }: FoundStatement, subjectName?: string): string {
  const subjects = statement.subject.filter(({ name }) => subjectName === undefined || name === subjectName);
  const digests = new Set(
    subjects.map(({ digest }) => (digest.sha256 ? `sha256:${digest.sha256}` : `sha512:${digest.sha512}`)),
  );
  if (digests.size !== 1) {
    const names = shorten(statement.subject.map(({ name }) => name ?? "(unnamed)").join(", "), 500);
    throw new Refusal("MALFORMED", `Name the one subject of the provenance that is the image. It has: ${names}`);
  }
  const output = outputSchema.safeParse([...digests][0]).data;
  if (!output) throw new Refusal("MALFORMED", "The provenance's subject has no SHA-256 or SHA-512 digest.");
  return output;
}

function signatureOf({ envelope }: FoundStatement, keys: readonly KeyObject[]): AttestationFact["signature"] {
  if (!envelope?.signatures.length) return "none";
  return keys.some((key) => isSignedBy(envelope, key)) ? "verified" : "notVerified";
}

/** SLSA provenance as an attestation of the image link. Of several statements, the newest SLSA version is read. */
export function readProvenance(
  document: unknown,
  options: { keys: readonly KeyObject[]; subject?: string },
): Omit<AttestationFact, "at"> {
  const statements = findStatements(document);
  const slsa = SLSA_TYPES.flatMap((type) => statements.filter(({ statement }) => statement.predicateType === type));
  const found = slsa.find(({ statement }) => statement.subject.some(({ name }) => name === options.subject)) ?? slsa[0];
  if (!found) {
    const held = statements.map(({ statement }) => statement.predicateType).join(", ") || "no in-toto statement";
    throw new Refusal("MALFORMED", `This is not SLSA provenance (v0.1, v0.2 or v1): it holds ${shorten(held, 300)}.`);
  }
  const predicate = predicateSchema.parse(found.statement.predicate);
  const commit = commitOf(predicate);
  return {
    link: "image",
    inputs: commit ? { code: commit } : {},
    output: builtDigestOf(found, options.subject),
    transformer: shorten((predicate.runDetails ?? predicate).builder?.id || "an unnamed builder", 300),
    result: "pass",
    signature: signatureOf(found, options.keys),
  };
}
