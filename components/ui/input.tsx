"use client";

import { ChevronDown } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { cn } from "./cn";
import { useFieldControl } from "./field";

// 16px on phones, because iOS zooms in on any smaller field.
const CONTROL =
  "w-full min-w-0 rounded-md border border-line-strong bg-surface px-2.5 text-[16px] text-ink shadow-control placeholder:text-muted focus-visible:-outline-offset-1 disabled:opacity-55 aria-invalid:border-bad sm:text-sm";

export function Input({ className, ...rest }: ComponentProps<"input">): ReactNode {
  return <input {...useFieldControl()} className={cn(CONTROL, "h-9 sm:h-8", className)} {...rest} />;
}

export function Textarea({ className, ...rest }: ComponentProps<"textarea">): ReactNode {
  return <textarea {...useFieldControl()} rows={3} dir="auto" className={cn(CONTROL, "py-1.5", className)} {...rest} />;
}

/** The browser's own select, which is the best one on a phone. Its children are `option` elements. */
export function Select({ className, ...rest }: ComponentProps<"select">): ReactNode {
  return (
    <span className={cn("relative inline-flex min-w-0", className)}>
      <select {...useFieldControl()} className={cn(CONTROL, "h-9 appearance-none truncate pr-7 sm:h-8")} {...rest} />
      <ChevronDown className="pointer-events-none absolute top-1/2 right-2 size-3.5 -translate-y-1/2 text-muted" />
    </span>
  );
}
