import { formatDuration } from "@/lib/base/duration";
import { toInstant } from "@/lib/base/fields";
import { BUILD_LINKS, type BuildLink, type LinkName, type TraceLink } from "@/lib/verdict/verdict";
import type { AttestationFact } from "./attestation";

/** The links that each build link is made from. */
export const BUILD_INPUTS: Record<BuildLink, readonly ("requirement" | BuildLink)[]> = {
  code: ["requirement"],
  config: ["requirement"],
  image: ["code"],
  runtime: ["image", "config"],
};

export interface LineageFacts {
  requirement: { digest: string; isApproved: boolean };
  attestations: AttestationFact[];
  maxAgeMs: number;
  now: number;
}

type Standing = Pick<TraceLink, "state" | "reason" | "brokenBy" | "remedy">;
type Upstream = Pick<TraceLink, "state" | "output">;

const WHAT_TO_ATTEST: Record<BuildLink, string> = {
  code: "the commit, naming the approved contract's digest",
  config: "the configuration's digest, naming the approved contract's digest",
  image: "the image's digest, naming the commit that it was built from",
  runtime: "what is running, naming its image and its configuration",
};

const SIGNATURE_NOTES: Record<AttestationFact["signature"], string> = {
  none: "",
  notVerified: ", signature not verified",
  verified: ", signature verified",
};

const remedyFor = (link: BuildLink): string => `Have a builder attest ${WHAT_TO_ATTEST[link]}.`;

/** The four build links, in order. Staleness flows downstream, so the order of attesting never matters. */
export function traceLineage(facts: LineageFacts): TraceLink[] {
  const { digest, isApproved } = facts.requirement;
  const upstream = new Map<LinkName, Upstream>([
    ["requirement", { state: isApproved ? "PROVEN" : "STALE", output: digest }],
  ]);
  return BUILD_LINKS.map((link) => {
    const attestation = facts.attestations.filter((each) => each.link === link).sort((a, b) => b.at - a.at)[0];
    const traced = attestation ? attestedLink(attestation, upstream, facts) : unattestedLink(link);
    upstream.set(link, traced);
    return traced;
  });
}

function unattestedLink(link: BuildLink): TraceLink {
  const reason = `No builder has attested the ${link}.`;
  const evidence = { inputs: {}, output: null, transformer: null, verifier: null };
  return { link, state: "UNKNOWN", ...evidence, reason, remedy: remedyFor(link) };
}

function attestedLink(attestation: AttestationFact, upstream: Map<LinkName, Upstream>, facts: LineageFacts): TraceLink {
  const { link, inputs, output, transformer, result, signature } = attestation;
  const verifier = `${result}${SIGNATURE_NOTES[signature]}`;
  return { link, inputs, output, transformer, verifier, ...standingOf(attestation, upstream, facts) };
}

function standingOf(attestation: AttestationFact, upstream: Map<LinkName, Upstream>, facts: LineageFacts): Standing {
  const { link } = attestation;
  if (attestation.result === "fail") {
    const remedy = `Fix what failed, then have a builder attest the ${link} again.`;
    return { state: "FAILED", reason: `The builder reported that the ${link} failed its checks.`, remedy };
  }
  const faults = [
    ...BUILD_INPUTS[link].map((input) => inputFault(attestation, input, upstream.get(input))),
    ageFault(attestation, facts),
  ].filter((fault) => fault !== undefined);
  const proven: Standing = { state: "PROVEN", reason: "A builder attested it, and every input is current." };
  return faults.find((fault) => fault.state === "STALE") ?? faults[0] ?? proven;
}

function inputFault(attestation: AttestationFact, input: LinkName, current?: Upstream): Standing | undefined {
  const { link } = attestation;
  const named = attestation.inputs[input];
  const fault = (state: "STALE" | "UNKNOWN", reason: string, remedy: string): Standing => ({
    state,
    reason,
    brokenBy: input,
    remedy,
  });
  const proveInput = input === "requirement" ? "Approve a version of the contract." : `Prove the ${input} link first.`;

  if (!named) return fault("UNKNOWN", `The attestation does not name its ${input}.`, remedyFor(link));
  if (!current?.output) return fault("UNKNOWN", `It names ${input} ${named}, which nobody has attested.`, proveInput);
  if (named !== current.output) {
    const reason = `It was made from ${input} ${named}, and the current one is ${current.output}.`;
    return fault("STALE", reason, `Have a builder attest the ${link} again, made from the current ${input}.`);
  }
  if (current.state === "PROVEN") return undefined;
  if (input === "requirement") return fault("STALE", "The contract version that it names is not approved.", proveInput);
  if (current.state === "STALE") return fault("STALE", `Its ${input} is stale.`, proveInput);
  return fault("UNKNOWN", `Its ${input} ${current.state === "FAILED" ? "failed" : "is not proven"}.`, proveInput);
}

function ageFault({ link, at }: AttestationFact, { now, maxAgeMs }: LineageFacts): Standing | undefined {
  if (link !== "runtime" || now - at <= maxAgeMs) return undefined;
  const limit = formatDuration(maxAgeMs);
  return {
    state: "STALE",
    reason: `It was last attested at ${toInstant(at)}, more than ${limit} ago.`,
    remedy: `Have a builder attest the runtime again, and at least every ${limit}.`,
  };
}
