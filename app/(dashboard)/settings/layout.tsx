"use client";

import type { ReactNode } from "react";
import { useMe } from "@/components/api/use-me";
import { settingsPagesFor } from "@/components/shell/destinations";
import { Page, PageHeader } from "@/components/ui/page";
import { LinkTabs } from "@/components/ui/tabs";

export default function SettingsLayout({ children }: { children: ReactNode }): ReactNode {
  const { role } = useMe();
  return (
    <Page>
      <PageHeader title="Settings" />
      <div className="max-w-4xl space-y-7">
        <LinkTabs label="Settings" tabs={settingsPagesFor(role)} />
        <div className="flex flex-col gap-10">{children}</div>
      </div>
    </Page>
  );
}
