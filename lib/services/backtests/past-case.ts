import { factsThatCarry, judgeAgain, type NumberedContract } from "@/lib/approval/judge-again";
import type { FlipScreen } from "@/lib/approval/may-flip";
import type { Draft } from "@/lib/artifact/draft";
import { readArtifact } from "@/lib/artifact/read-artifact";
import type { Contract } from "@/lib/contract/schema";
import { judgeArtifact } from "@/lib/gate/judge-artifact";
import type { Snapshot } from "@/lib/gate/snapshot";
import { readEvidence } from "@/lib/incident/evidence";
import { judgeContent, offendingArtifactOf } from "@/lib/incident/judge-content";
import type { Packet } from "@/lib/incident/packet";
import type { Judged, PastKind } from "./views";

/** A stored email, read once, that can be judged under any version. */
export interface PastCase {
  draft: Draft;
  subject: string;
  judge(version: NumberedContract): Promise<Judged>;
  /** Only a plan can be screened. */
  screen?(screen: FlipScreen): ReturnType<FlipScreen>;
}

interface Versions {
  /** The version that a plan was first judged under. */
  judgedUnder: Contract | undefined;
  /** Those that it is about to be judged under. */
  compared: Contract[];
}

async function openPlan(snapshot: Snapshot, { judgedUnder, compared }: Versions): Promise<PastCase> {
  const draft = await readArtifact(snapshot.plan.artifact);
  const facts = factsThatCarry(snapshot, judgedUnder, compared);
  return {
    draft,
    subject: draft.sample.subject,
    judge: async (version) => judgeAgain(snapshot, draft, facts, version),
    screen: (screen) => screen(snapshot, draft, facts),
  };
}

export function openDraft(draft: Draft): PastCase {
  return { draft, subject: draft.sample.subject, judge: async ({ contract }) => judgeArtifact(draft, contract) };
}

async function openIncident(packet: Packet): Promise<PastCase | undefined> {
  const evidence = await readEvidence(packet);
  if (evidence.email) return { ...openDraft(evidence.email.draft), subject: packet.title };
  const artifact = offendingArtifactOf(evidence);
  if (!artifact) return undefined;
  return {
    draft: await readArtifact(artifact),
    subject: packet.title,
    async judge({ contract }) {
      const findings = await judgeContent(evidence, contract);
      const reason = "Only excerpts of this email survive.";
      const notChecked = ["value", "sources", "audience", "identity", "cadence", "release", "cost", "lineage"].map(
        (clause) => ({ clause, reason }),
      );
      return { verdict: findings.length > 0 ? "block" : "admit", findings, warnings: [], notChecked };
    },
  };
}

/** Undefined for an incident that kept nothing of its email. */
export async function openPastCase(kind: PastKind, record: string, versions: Versions): Promise<PastCase | undefined> {
  const stored = JSON.parse(record);
  if (kind === "plan") return openPlan(stored, versions);
  return kind === "import" ? openDraft(await readArtifact(stored)) : openIncident(stored);
}
