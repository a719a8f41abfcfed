"use client";

import { useEffect, useState, type ReactNode } from "react";
import { MINUTE_MS, SECOND_MS } from "@/lib/base/duration";
import { cn } from "./cn";
import { formatInstant, formatRecent, formatSpan } from "./format";

function useNow(everyMs: number): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
  return now;
}

function Stamp({
  instant,
  className,
  children,
}: {
  instant: Date;
  className?: string;
  children: ReactNode;
}): ReactNode {
  const iso = instant.toISOString();
  return (
    <time
      dateTime={iso}
      title={iso.replace("T", " ").replace("Z", " UTC")}
      className={cn("whitespace-nowrap tabular-nums", className)}
    >
      {children}
    </time>
  );
}

interface TimeProps {
  /** An ISO instant or epoch milliseconds. */
  value: string | number;
  format?: "recent" | "minute" | "second";
  className?: string;
}

/** An instant in the reader's zone, with UTC on hover. */
export function Time({ value, format = "recent", className }: TimeProps): ReactNode {
  const now = useNow(MINUTE_MS);
  const instant = new Date(value);
  if (Number.isNaN(instant.getTime())) return <span className={className}>{value}</span>;
  return (
    <Stamp instant={instant} className={className}>
      {format === "recent" ? formatRecent(instant, now) : formatInstant(instant, format === "second")}
    </Stamp>
  );
}

export function Countdown({ to, done = "a moment" }: { to: string | number; done?: string }): ReactNode {
  const instant = new Date(to);
  const leftMs = instant.getTime() - useNow(SECOND_MS);
  return <Stamp instant={instant}>{leftMs > 0 ? formatSpan(leftMs) : done}</Stamp>;
}
