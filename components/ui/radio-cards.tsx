"use client";

import { RadioGroup } from "radix-ui";
import type { ReactNode } from "react";
import { cn } from "./cn";

interface RadioCardsProps<Value> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
  options: { value: Value; title: string; description: string }[];
  className?: string;
}

/** One choice among a few that each need a sentence. */
export function RadioCards<Value extends string>({
  label,
  value,
  onChange,
  options,
  className,
}: RadioCardsProps<Value>): ReactNode {
  return (
    <RadioGroup.Root
      aria-label={label}
      value={value}
      onValueChange={(next) => onChange(next as Value)}
      className={cn("grid gap-2", className)}
    >
      {options.map((option) => (
        <RadioGroup.Item
          key={option.value}
          value={option.value}
          className="group flex items-start gap-2.5 rounded-lg border p-3 text-left hover:bg-subtle aria-checked:border-accent aria-checked:bg-accent-soft"
        >
          <span className="mt-0.5 size-4 shrink-0 rounded-full border border-muted/70 bg-surface group-aria-checked:border-5 group-aria-checked:border-primary group-aria-checked:bg-white" />
          <span>
            <span className="block font-medium first-letter:uppercase">{option.title}</span>
            <span className="block text-xs/4.5 text-muted">{option.description}</span>
          </span>
        </RadioGroup.Item>
      ))}
    </RadioGroup.Root>
  );
}
