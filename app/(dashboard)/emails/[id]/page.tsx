"use client";

import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { EmailPreviewSkeleton } from "@/components/email/email-preview";
import { useEmail } from "@/components/email/use-email";
import { EmailScreen } from "@/components/emails/email-screen";
import { useEmailList } from "@/components/emails/use-email-list";
import { useSettled } from "@/components/emails/use-settled";
import { ErrorState } from "@/components/ui/error-state";
import { Page, PageHeader } from "@/components/ui/page";

export default function EmailPage(): ReactNode {
  // Stepping to the next email changes only the history, which route parameters do not follow.
  const id = decodeURIComponent(usePathname().split("/")[2] ?? "");
  const settledId = useSettled(id);
  const { data, error, refetch } = useEmail(id || undefined, { follows: true, defersRefresh: settledId !== id });
  const listHref = useEmailList().hrefOf();
  if (data) {
    return (
      <Page key="email" width="wide">
        <EmailScreen email={data} listHref={listHref} />
      </Page>
    );
  }
  return (
    <Page key="waiting" width="wide">
      <PageHeader crumbs={[{ href: listHref, label: "Emails" }]} title="Email" description={id} />
      {error ? <ErrorState error={error} onRetry={refetch} /> : <EmailPreviewSkeleton />}
    </Page>
  );
}
