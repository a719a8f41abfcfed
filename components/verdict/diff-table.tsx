import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { cn } from "@/components/ui/cn";
import { StateBadge } from "@/components/ui/state-badge";
import type { DiffRow } from "@/lib/verdict/verdict";
import { WithLocalTimes } from "./with-local-times";

const COLUMNS = "grid gap-x-4 gap-y-1 px-3 @2xl:grid-cols-[8rem_minmax(0,1fr)_minmax(0,1fr)_6.5rem]";
const SIDES = ["intended", "actual"] as const;

/** What was intended beside what happened. A row opens to the raw values that were compared. */
export function DiffTable({ diff }: { diff: DiffRow[] }): ReactNode {
  return (
    <Card className="@container">
      <div
        aria-hidden
        className={cn(COLUMNS, "h-8 items-center border-b bg-subtle text-xs font-medium text-muted @max-2xl:hidden")}
      >
        <span />
        <span>Intended</span>
        <span>Actual</span>
        <span className="text-right">Result</span>
      </div>
      <ul aria-label="Intended and actual" className="divide-y">
        {diff.map((row) => (
          <li key={row.row}>
            <details className="group">
              <summary
                className={cn(
                  COLUMNS,
                  "grid-cols-[1fr_auto] py-2.5 -outline-offset-2 hover:bg-subtle",
                  row.result === "MISMATCH" && "bg-bad-soft/50",
                )}
              >
                <span className="flex h-5 items-center gap-1.5 font-medium capitalize">
                  <ChevronRight className="size-3.5 text-muted transition-transform group-open:rotate-90" />
                  {row.row}
                </span>
                {SIDES.map((side) => (
                  <span
                    key={side}
                    className="flex gap-2 wrap-anywhere @max-2xl:order-last @max-2xl:col-span-2 @max-2xl:pl-5"
                  >
                    <span className="w-15 shrink-0 text-muted capitalize @2xl:sr-only">{side}</span>
                    <span dir="auto">
                      <WithLocalTimes text={row.summary[side]} />
                    </span>
                  </span>
                ))}
                <StateBadge state={row.result} className="-my-px justify-self-end" />
              </summary>
              <div className={cn(COLUMNS, "border-t bg-subtle py-2.5 text-xs/5")}>
                <span className="pl-5 text-muted">Raw values</span>
                {SIDES.map((side) => (
                  <RawValues key={side} side={side} values={row[side]} />
                ))}
              </div>
            </details>
          </li>
        ))}
      </ul>
    </Card>
  );
}

function RawValues({ side, values }: { side: string; values: Record<string, unknown> }): ReactNode {
  return (
    <div className="font-mono wrap-anywhere @max-2xl:pl-5">
      <p className="font-sans font-medium capitalize @2xl:sr-only">{side}</p>
      {Object.keys(values).length === 0 && <p className="font-sans text-muted">None</p>}
      {Object.entries(values).map(([name, value]) => (
        <p key={name}>
          <span className="text-muted">{name}:</span> {typeof value === "string" ? value : JSON.stringify(value)}
        </p>
      ))}
    </div>
  );
}
