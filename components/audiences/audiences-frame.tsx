"use client";

import type { ReactNode } from "react";
import { Page, PageHeader } from "@/components/ui/page";
import { LinkTabs } from "@/components/ui/tabs";

const TABS = [
  { href: "/audiences", label: "Lists" },
  { href: "/audiences/suppressions", label: "Suppressions" },
];

export function AudiencesFrame({ actions, children }: { actions: ReactNode; children: ReactNode }): ReactNode {
  return (
    <Page>
      <PageHeader
        title="Audiences"
        description="Who may be mailed, and who must not be. Agents never see these addresses."
        actions={actions}
      />
      <LinkTabs label="Audiences" tabs={TABS} />
      {children}
    </Page>
  );
}
