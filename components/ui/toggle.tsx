"use client";

import { Check } from "lucide-react";
import { Checkbox as CheckboxPrimitive, Switch as SwitchPrimitive } from "radix-ui";
import type { ReactNode } from "react";

interface ToggleProps {
  label: ReactNode;
  hint?: ReactNode;
  checked: boolean;
  onChange: (checked: boolean) => void;
  disabled?: boolean;
}

function Labelled({ label, hint, children }: Pick<ToggleProps, "label" | "hint"> & { children: ReactNode }): ReactNode {
  return (
    <label className="flex cursor-pointer items-start gap-2.5 py-0.5 has-disabled:cursor-not-allowed">
      {children}
      <span className="min-w-0 wrap-anywhere">
        {label}
        {hint && <span className="block text-xs/4.5 text-muted">{hint}</span>}
      </span>
    </label>
  );
}

export function Checkbox({ label, hint, onChange, ...state }: ToggleProps): ReactNode {
  return (
    <Labelled label={label} hint={hint}>
      <CheckboxPrimitive.Root
        {...state}
        onCheckedChange={(checked) => onChange(checked === true)}
        className="mt-0.5 grid size-4 shrink-0 place-items-center rounded-sm border border-muted/70 bg-surface text-white disabled:opacity-55 aria-checked:border-primary aria-checked:bg-primary"
      >
        <CheckboxPrimitive.Indicator>
          <Check className="size-3 stroke-3" />
        </CheckboxPrimitive.Indicator>
      </CheckboxPrimitive.Root>
    </Labelled>
  );
}

export function Switch({ label, hint, onChange, ...state }: ToggleProps): ReactNode {
  return (
    <Labelled label={label} hint={hint}>
      <SwitchPrimitive.Root
        {...state}
        onCheckedChange={onChange}
        className="h-5 w-8 shrink-0 rounded-full bg-line-strong p-0.5 transition-colors disabled:opacity-55 aria-checked:bg-primary"
      >
        <SwitchPrimitive.Thumb className="block size-4 rounded-full bg-white shadow-control transition-transform data-[state=checked]:translate-x-3" />
      </SwitchPrimitive.Root>
    </Labelled>
  );
}
