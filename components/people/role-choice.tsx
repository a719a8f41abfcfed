"use client";

import type { ReactNode } from "react";
import { RadioCards } from "@/components/ui/radio-cards";
import { ROLE_POWERS } from "@/lib/base/role-powers";
import type { Role } from "@/lib/base/roles";

interface RoleChoiceProps<Choice> {
  roles: readonly Choice[];
  value: Choice;
  onChange: (role: Choice) => void;
}

export function RoleChoice<Choice extends Role>({ roles, ...choice }: RoleChoiceProps<Choice>): ReactNode {
  const options = roles.map((role) => ({ value: role, title: role, description: ROLE_POWERS[role] }));
  return <RadioCards label="Role" options={options} {...choice} />;
}
