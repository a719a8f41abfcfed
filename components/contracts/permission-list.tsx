import type { ReactNode } from "react";
import { Callout } from "@/components/ui/callout";
import { Card } from "@/components/ui/card";
import { labelOfClause } from "@/lib/contract/clauses";
import type { Contradiction } from "@/lib/contract/contradictions";

export function PermissionList({ permissions: [worstCase, ...others] }: { permissions: string[] }): ReactNode {
  return (
    <Card>
      <p className="border-b bg-subtle px-3.5 py-2.5">
        <span className="block text-xs text-muted">At worst</span>
        <span className="font-medium">{worstCase}</span>
      </p>
      <ul className="list-disc space-y-1 py-3 pr-3.5 pl-8 wrap-anywhere marker:text-muted">
        {others.map((sentence) => (
          <li key={sentence}>{sentence}</li>
        ))}
      </ul>
    </Card>
  );
}

export function Contradictions({ contradictions }: { contradictions: Contradiction[] }): ReactNode {
  return contradictions.map(({ clauses, message }, index) => (
    <Callout key={index} tone="warn" title={`Contradiction: ${clauses.map(labelOfClause).join(" and ")}`}>
      {message}
    </Callout>
  ));
}
