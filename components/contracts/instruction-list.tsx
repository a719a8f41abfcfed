import { CircleCheck, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Time } from "@/components/ui/time";
import type { PairedInstruction } from "@/lib/approval/instructions";

function Enforcement({ clauses, isEnforced }: PairedInstruction): ReactNode {
  return (
    <div className="min-w-0 space-y-1.5">
      {!isEnforced && (
        <Badge tone="warn" icon={TriangleAlert}>
          {clauses.length > 0 ? "No clause enforces this" : "It names no clause that enforces it"}
        </Badge>
      )}
      {clauses.map(({ clause, label, value, enforces }) => (
        <p key={clause} className="flex gap-2">
          {enforces ? (
            <CircleCheck role="img" aria-label="Enforced by" className="mt-0.5 text-good" />
          ) : (
            <TriangleAlert role="img" aria-label="Not enforced by" className="mt-0.5 text-warn" />
          )}
          <span className="min-w-0 wrap-anywhere">
            <span className="font-medium">{label}</span> <span className="text-muted">{value}</span>
          </span>
        </p>
      ))}
    </div>
  );
}

export function InstructionList({ instructions }: { instructions: PairedInstruction[] }): ReactNode {
  return (
    <Card className="@container">
      <ul aria-label="Instructions" className="divide-y">
        {instructions.map((instruction, index) => (
          <li key={index} className="grid gap-x-6 gap-y-2.5 px-3.5 py-3 @xl:grid-cols-2">
            <figure className="min-w-0 self-start border-l-2 border-line-strong pl-3">
              <blockquote dir="auto" className="wrap-anywhere whitespace-pre-line">
                {instruction.quote}
              </blockquote>
              <figcaption className="mt-0.5 text-xs/4.5 wrap-anywhere text-muted">
                {instruction.by}, <Time value={instruction.at} />
                {instruction.correction && " · answers a correction"}
              </figcaption>
            </figure>
            <Enforcement {...instruction} />
          </li>
        ))}
      </ul>
    </Card>
  );
}
