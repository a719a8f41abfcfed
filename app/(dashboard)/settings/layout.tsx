"use client";

import type { ReactNode } from "react";
import { useMe } from "@/components/api/use-me";
import { Page, PageHeader } from "@/components/ui/page";
import { LinkTabs } from "@/components/ui/tabs";

const TABS = [
  { href: "/settings/account", label: "Account" },
  { href: "/settings/people", label: "People", isForFounders: true },
  { href: "/settings/tokens", label: "Tokens", isForFounders: true },
  { href: "/settings/sending", label: "Sending" },
  { href: "/settings/events", label: "Events", isForFounders: true },
  { href: "/settings/notifications", label: "Notifications", isForFounders: true },
  { href: "/settings/drills", label: "Drills" },
  { href: "/settings/privacy", label: "Privacy", isForFounders: true },
];

export default function SettingsLayout({ children }: { children: ReactNode }): ReactNode {
  const { role } = useMe();
  return (
    <Page>
      <PageHeader title="Settings" />
      <div className="max-w-4xl space-y-7">
        <LinkTabs label="Settings" tabs={TABS.filter(({ isForFounders }) => role === "founder" || !isForFounders)} />
        <div className="flex flex-col gap-10">{children}</div>
      </div>
    </Page>
  );
}
