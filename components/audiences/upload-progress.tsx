"use client";

import type { ReactNode } from "react";
import { Progress } from "@/components/ui/progress";
import { counted } from "@/lib/base/text";

interface UploadProgressProps {
  name: string;
  /** From 0 to 1. */
  sent: number;
  storedRows?: number;
}

export function UploadProgress({ name, sent, storedRows }: UploadProgressProps): ReactNode {
  const stage = sent < 1 ? `${Math.floor(sent * 100)}% uploaded` : "Storing";
  return (
    <div className="space-y-2 rounded-lg border p-4">
      <p className="flex justify-between gap-4">
        <bdi className="truncate font-medium">{name}</bdi>
        <span className="shrink-0 text-muted tabular-nums">
          {storedRows ? `${counted(storedRows, "row")} so far` : stage}
        </span>
      </p>
      <Progress label={`Uploading ${name}`} value={sent < 1 ? sent : null} max={1} />
    </div>
  );
}
