"use client";

import { useTheme } from "next-themes";
import type { ReactNode } from "react";
import { useMe } from "@/components/api/use-me";
import { AccountForm } from "@/components/people/account-form";
import { THEMES } from "@/components/shell/account-menu";
import { Section } from "@/components/ui/card";
import { Segmented } from "@/components/ui/tabs";
import { ROLE_POWERS } from "@/lib/base/role-powers";

export default function AccountPage(): ReactNode {
  const { theme = "system", setTheme } = useTheme();
  return (
    <>
      <Section title="Your account" description={ROLE_POWERS[useMe().role]}>
        <AccountForm />
      </Section>
      <Section title="Appearance" description="For this browser only.">
        <Segmented
          label="Theme"
          className="self-start"
          value={theme}
          onChange={setTheme}
          options={THEMES.map(({ name, label }) => ({ value: name, label }))}
        />
      </Section>
    </>
  );
}
