"use client";

import { Progress as Primitive } from "radix-ui";
import type { ReactNode } from "react";
import { cn } from "./cn";

interface ProgressProps {
  label: string;
  /** Null while it is not known how much is left. */
  value: number | null;
  max?: number;
  className?: string;
}

export function Progress({ label, value, max = 100, className }: ProgressProps): ReactNode {
  const percent = value === null ? null : Math.min(100, (100 * value) / (max || 1));
  return (
    <Primitive.Root
      aria-label={label}
      value={percent}
      className={cn("h-1.5 overflow-hidden rounded-full bg-hover", className)}
    >
      <Primitive.Indicator
        className={cn(
          "h-full rounded-full bg-primary transition-[width]",
          percent === null && "animate-pulse stripes opacity-60",
        )}
        style={{ width: `${percent ?? 100}%` }}
      />
    </Primitive.Root>
  );
}
