import { CircleCheck, CircleDashed, CircleX } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { RungName } from "@/lib/incident/fix-ladder";
import { RUNGS } from "./rungs";

/** How far a claim has got, by the first rung that is not proved. */
export function ProgressBadge({ rung }: { rung: RungName | null }): ReactNode {
  if (rung === null) {
    return (
      <Badge tone="good" icon={CircleCheck}>
        Proved and observed
      </Badge>
    );
  }
  return (
    <Badge tone={rung === "changed" ? "bad" : "accent"} icon={rung === "changed" ? CircleX : CircleDashed}>
      {RUNGS[rung].standing}
    </Badge>
  );
}
