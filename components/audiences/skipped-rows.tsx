"use client";

import type { ReactNode } from "react";
import { Table } from "@/components/ui/table";
import { counted } from "@/lib/base/text";
import type { Skipped } from "@/lib/services/audiences/batch-members";

export function SkippedRows({ skipped, skippedCount }: Skipped): ReactNode {
  if (skippedCount === 0) return null;
  return (
    <div className="space-y-2">
      <p className="font-medium">
        {counted(skippedCount, "row was", "rows were")} skipped
        {skippedCount > skipped.length && `. These are the first ${skipped.length}`}
      </p>
      <Table
        label="Skipped rows"
        rows={skipped}
        rowKey={({ line }) => line}
        columns={[
          { header: "Line", phone: "label", align: "right", cell: ({ line }) => line },
          { header: "Value", primary: true, cell: ({ value }) => <code className="text-xs">{value}</code> },
          { header: "Why", cell: ({ reason }) => reason, className: "text-muted sm:min-w-72 sm:whitespace-normal" },
        ]}
      />
    </div>
  );
}
