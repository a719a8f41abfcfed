"use client";

import { Check } from "lucide-react";
import { Checkbox as Primitive } from "radix-ui";
import type { ReactNode } from "react";

interface CheckboxProps {
  label: ReactNode;
  hint?: ReactNode;
  checked: boolean;
  onChange: (checked: boolean) => void;
  disabled?: boolean;
}

export function Checkbox({ label, hint, onChange, ...state }: CheckboxProps): ReactNode {
  return (
    <label className="flex cursor-pointer items-start gap-2.5 py-0.5 has-disabled:cursor-not-allowed">
      <Primitive.Root
        {...state}
        onCheckedChange={(checked) => onChange(checked === true)}
        className="mt-0.5 grid size-4 shrink-0 place-items-center rounded-sm border border-muted/70 bg-surface text-white disabled:opacity-55 aria-checked:border-primary aria-checked:bg-primary"
      >
        <Primitive.Indicator>
          <Check className="size-3 stroke-3" />
        </Primitive.Indicator>
      </Primitive.Root>
      <span className="min-w-0 wrap-anywhere">
        {label}
        {hint && <span className="block text-xs/4.5 text-muted">{hint}</span>}
      </span>
    </label>
  );
}
