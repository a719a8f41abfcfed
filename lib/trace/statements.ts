import { z } from "zod";
import { readJson } from "@/lib/base/read-json";
import { parseWith } from "@/lib/base/schema-problems";
import { envelopeSchema, type Envelope } from "./dsse";

const statementSchema = z.object({
  _type: z.string().startsWith("https://in-toto.io/Statement/"),
  subject: z.array(z.object({ name: z.string().optional(), digest: z.record(z.string(), z.string()) })).min(1),
  predicateType: z.string(),
  predicate: z.unknown().optional(),
});

export interface FoundStatement {
  statement: z.infer<typeof statementSchema>;
  envelope?: Envelope;
}

/** Where Sigstore bundles, npm, `gh attestation` and `gcloud` keep their envelopes. */
const WRAPPER_KEYS = [
  "dsseEnvelope",
  "envelope",
  "bundle",
  "attestation",
  "attestations",
  "provenance",
  "provenance_summary",
];

/** Every in-toto statement in a value, whether bare, in a DSSE envelope, or in a tool's wrapping of envelopes. */
export function findStatements(value: unknown): FoundStatement[] {
  if (Array.isArray(value)) return value.flatMap(findStatements);
  if (typeof value !== "object" || value === null) return [];
  if ("_type" in value) return [{ statement: parseWith(statementSchema, value, "The in-toto statement") }];
  if ("payloadType" in value) {
    const envelope = parseWith(envelopeSchema, value, "The DSSE envelope");
    if (envelope.payloadType !== "application/vnd.in-toto+json") return [];
    const payload = Buffer.from(envelope.payload, "base64").toString();
    return [{ statement: readJson(payload, statementSchema, "The envelope's payload"), envelope }];
  }
  return Object.entries(value).flatMap(([key, inner]) => (WRAPPER_KEYS.includes(key) ? findStatements(inner) : []));
}
