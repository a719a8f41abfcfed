import type { Artifact } from "@/lib/artifact/schema";
import { findIncident, listIncidents } from "@/lib/db/incidents";
import { offendingArtifactOf } from "@/lib/incident/judge-content";
import type { App } from "@/lib/services/app";
import { examineStored } from "./examine-incident";

const MOST_INCIDENTS = 200;

export interface IncidentEmail {
  id: string;
  title: string;
  occurredAt: number;
  artifact: Artifact;
  /** False where only excerpts survive, which can be held only to what is forbidden. */
  isWhole: boolean;
}

/** The emails of a contract's latest incidents, for a backtest. One about a plan is left out, since the plan is judged itself. */
export async function* incidentEmails(app: App, contractId: string): AsyncGenerator<IncidentEmail> {
  for (const { id, title, occurredAt, planId } of await listIncidents(
    app.db.read,
    [contractId],
    undefined,
    MOST_INCIDENTS,
  )) {
    const row = planId === null && (await findIncident(app.db.read, { id }));
    if (!row) continue;
    const { evidence } = await examineStored(app, row);
    const artifact = offendingArtifactOf(evidence);
    if (artifact) yield { id, title, occurredAt, artifact, isWhole: evidence.email !== undefined };
  }
}
