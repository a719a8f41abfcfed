"use client";

import { useParams } from "next/navigation";
import type { ReactNode } from "react";
import { useApi } from "@/components/api/use-api";
import { INCIDENT_CRUMBS, IncidentScreen } from "@/components/incidents/incident-screen";
import { incidentPath } from "@/components/incidents/paths";
import { Page, PageHeader } from "@/components/ui/page";
import { QueryView } from "@/components/ui/query-view";
import type { IncidentView } from "@/lib/services/incidents/views";

export default function IncidentPage(): ReactNode {
  const id = decodeURIComponent(useParams<{ id: string }>().id);
  const incident = useApi<IncidentView>(incidentPath(id));
  return (
    <Page>
      {!incident.data && <PageHeader title="Incident" crumbs={INCIDENT_CRUMBS} />}
      <QueryView query={incident}>{(data) => <IncidentScreen incident={data} />}</QueryView>
    </Page>
  );
}
