import { z } from "zod";
import { decodeText } from "@/lib/base/decode-text";
import { digestOfBytes } from "@/lib/base/digest";
import { SECOND_MS } from "@/lib/base/duration";
import { readJson } from "@/lib/base/read-json";
import { messageOf, Refusal } from "@/lib/base/refusal";
import { parseWith } from "@/lib/base/schema-problems";
import { counted } from "@/lib/base/text";
import { CHECKER } from "@/lib/gate/checker";
import type { Attested } from "@/lib/services/lineage/attest";
import { readUserFile } from "./files";
import { plain, print } from "./output";

interface Options {
  contract?: string;
  output?: string;
  file?: string;
  provenance?: string;
  subject?: string;
  input?: string[];
  transformer?: string;
  failed?: boolean;
}

const environmentSchema = z.object({
  NINELINK_URL: z.url({
    protocol: /^https?$/,
    error: "must be the address of your Ninelink, such as https://ninelink.example",
  }),
  NINELINK_TOKEN: z
    .string("must be a builder's token")
    .trim()
    .regex(/^[!-~]+$/, "must be a builder's token"),
});

/** Provenance files hold one JSON value, or one on each line. */
function readProvenanceFile(path: string): unknown {
  const text = decodeText(readUserFile(path), path).trim();
  const values = /\}[\r\n]+\{/.test(text) ? text.split(/[\r\n]+/) : [text];
  return values.map((value) => readJson(value, z.unknown(), path));
}

function inputOf(pair: string): [string, string] {
  const [, link, digest] = /^(\w+)=(.*)$/s.exec(pair) ?? [];
  if (!link || !digest) throw new Refusal("MALFORMED", `--input takes LINK=DIGEST, and got ${pair}`);
  return [link, digest];
}

function bodyOf(
  link: string,
  { output, file, provenance, input = [], transformer = CHECKER, failed }: Options,
): unknown {
  if (provenance && link !== "image") throw new Refusal("MALFORMED", "Provenance attests only the image link.");
  if (provenance) return readProvenanceFile(provenance);
  const made = file ? digestOfBytes(readUserFile(file)) : output;
  if (!made) throw new Refusal("MALFORMED", "Say what was made, with --output, --file or --provenance.");
  return {
    link,
    inputs: Object.fromEntries(input.map(inputOf)),
    output: made,
    transformer,
    result: failed ? "fail" : "pass",
  };
}

async function post(body: unknown, { contract, subject }: Options): Promise<Attested> {
  const { NINELINK_URL: origin, NINELINK_TOKEN: token } = parseWith(
    environmentSchema,
    { ...process.env },
    "Environment",
  );
  const url = new URL("/api/v1/attestations", origin);
  if (contract) url.searchParams.set("contract", contract);
  if (subject) url.searchParams.set("subject", subject);
  const response = await fetch(url, {
    method: "POST",
    headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
    body: JSON.stringify(body),
    redirect: "error",
    signal: AbortSignal.timeout(60 * SECOND_MS),
  }).catch((error: Error) => {
    throw new Refusal("UNAVAILABLE", `${url.origin} cannot be reached: ${messageOf(error.cause ?? error)}`);
  });
  const answer = await response.json().catch(() => undefined);
  if (response.ok && answer?.links) return answer;
  throw new Refusal(
    "MALFORMED",
    answer?.detail ?? `${url.origin} answered ${response.status}, and not as Ninelink does.`,
  );
}

/** Standard output gets the attested output alone, so that a script can name it as a later input. */
export async function attest(link: string, options: Options): Promise<void> {
  const { output, links, invalidated } = await post(bodyOf(link, options), options);
  const report = links.map(({ link: name, state, reason }) => `${name.padEnd(8)} ${state.padEnd(8)} ${reason}\n`);
  if (invalidated > 0) report.push(`This invalidated ${counted(invalidated, "open plan")}.\n`);
  process.stderr.write(plain(report.join("")));
  print(output);
}
