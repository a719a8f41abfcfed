"use client";

import type { ReactNode } from "react";
import { ErrorState } from "@/components/ui/error-state";
import { Page, PageHeader } from "@/components/ui/page";

export default function ErrorPage({ error, reset }: { error: Error; reset: () => void }): ReactNode {
  return (
    <Page>
      <PageHeader title="This page stopped working" />
      <ErrorState error={error} onRetry={reset} />
    </Page>
  );
}
