import { CircleCheck, CircleDashed } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { StateBadge } from "@/components/ui/state-badge";
import { STATES } from "@/components/ui/states";
import { formatCount } from "@/lib/base/text";
import type { PlanSummary } from "@/lib/plans/plan-summary";

/** Green would say that all went well. */
function FinishedBadge({ counts: { outcomeUnknown, failed } }: Pick<PlanSummary, "counts">): ReactNode {
  if (outcomeUnknown + failed === 0) return <StateBadge state="finished" />;
  const [count, word, { icon, meaning }] =
    outcomeUnknown > 0 ? [outcomeUnknown, "unknown", STATES.outcomeUnknown] : [failed, "failed", STATES.failed];
  return (
    <Badge tone="warn" icon={icon} title={meaning}>
      Finished, {formatCount(count)} {word}
    </Badge>
  );
}

/** A plan's state. A thread is never only "Finished", which would say nothing of how many posts exist. */
export function PlanBadge({
  plan: { state, thread, counts },
}: {
  plan: Pick<PlanSummary, "state" | "thread" | "counts">;
}): ReactNode {
  if (thread && thread.takenDown > 0 && thread.takenDown === thread.published) return <StateBadge state="takenDown" />;
  if (state !== "finished") return <StateBadge state={state} />;
  if (!thread) return <FinishedBadge counts={counts} />;
  const { isProven, readBack, total, outcome } = thread;
  return (
    <Badge tone={isProven ? "good" : "warn"} icon={isProven ? CircleCheck : CircleDashed} title={outcome}>
      {readBack} of {total} read back
    </Badge>
  );
}
