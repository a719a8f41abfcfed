"use client";

import type { ReactNode } from "react";
import { Term } from "@/components/ui/term";
import { formatCount } from "@/lib/base/text";
import { labelOfClause } from "@/lib/contract/clauses";
import type { ActivityView } from "@/lib/services/home/read-activity";

export function BlockingClauses({ clauses }: Pick<ActivityView, "clauses">): ReactNode {
  const most = clauses[0]?.blocked ?? 1;
  return (
    <>
      <h3 className="mb-3 text-xs font-medium text-muted">
        <Term name="clause">Clauses</Term> that block most
      </h3>
      {clauses.length === 0 && <p className="text-muted">Nothing was blocked in this period.</p>}
      <ol aria-label="Clauses that block most" className="space-y-2.5 empty:hidden">
        {clauses.map(({ clause, blocked }) => (
          <li key={clause}>
            <p className="flex justify-between gap-3">
              <span className="truncate">{labelOfClause(clause)}</span>{" "}
              <span className="text-muted tabular-nums">{formatCount(blocked)}</span>
            </p>
            <div
              className="mt-0.5 h-1 min-w-1 rounded-full bg-bad/60"
              style={{ width: `${(100 * blocked) / most}%` }}
            />
          </li>
        ))}
      </ol>
    </>
  );
}
