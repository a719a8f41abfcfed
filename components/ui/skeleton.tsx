import type { ReactNode } from "react";
import { cn } from "./cn";

const ROW_WIDTHS = ["w-2/5", "w-3/5", "w-1/3", "w-1/2"];

export function Skeleton({ className }: { className?: string }): ReactNode {
  return <div aria-hidden className={cn("h-4 animate-pulse rounded-md bg-hover", className)} />;
}

export function SkeletonRows({ rows = 5 }: { rows?: number }): ReactNode {
  return (
    <div role="status" aria-label="Loading" className="divide-y rounded-lg border">
      {Array.from({ length: rows }, (_, index) => (
        <div key={index} className="flex h-10 items-center justify-between px-3">
          <Skeleton className={cn("h-3", ROW_WIDTHS[index % ROW_WIDTHS.length])} />
          <Skeleton className="h-3 w-16" />
        </div>
      ))}
    </div>
  );
}
