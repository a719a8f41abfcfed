"use client";

import { useParams } from "next/navigation";
import type { ReactNode } from "react";
import { useApi } from "@/components/api/use-api";
import { VersionPage } from "@/components/contracts/approval/version-page";
import { versionPath } from "@/components/contracts/paths";
import { PendingPage } from "@/components/contracts/pending-page";
import { Page } from "@/components/ui/page";
import type { VersionReview } from "@/lib/services/contracts/views";

export default function VersionRoute(): ReactNode {
  const { id, version } = useParams<{ id: string; version: string }>();
  const review = useApi<VersionReview>(`${versionPath(decodeURIComponent(id), version)}/review`);
  return (
    <Page width="narrow">
      {review.data ? <VersionPage review={review.data} /> : <PendingPage title={`Version ${version}`} query={review} />}
    </Page>
  );
}
