"use client";

import type { ComponentProps, ReactNode } from "react";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";

export function NewPasswordField({ label, ...input }: ComponentProps<"input"> & { label: string }): ReactNode {
  return (
    <Field label={label} hint="At least 10 characters.">
      <Input type="password" autoComplete="new-password" minLength={10} {...input} />
    </Field>
  );
}
