import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { capitalise, formatCount } from "@/lib/base/text";
import type { IncidentCounts as Counts } from "@/lib/incident/analysis";
import type { CountName } from "@/lib/incident/packet";
import { COUNT_WORDS } from "@/lib/incident/wording";

const ALWAYS_SHOWN: CountName[] = ["targeted", "providerAccepted", "delivered"];

export function IncidentCounts({ counts }: { counts: Counts }): ReactNode {
  if (Object.values(counts).every((count) => count === null)) return null;
  const names = (Object.keys(COUNT_WORDS) as CountName[]).filter((name) => ALWAYS_SHOWN.includes(name) || counts[name]);
  return (
    <Card>
      <dl className="-m-px flex flex-wrap">
        {names.map((name) => (
          <div key={name} className="flex-1 basis-36 border-t border-l px-4 py-2.5">
            <dt className="text-xs text-muted">{capitalise(COUNT_WORDS[name])}</dt>
            <dd className="text-base font-semibold tabular-nums">
              {counts[name] === null ? (
                <span className="font-normal text-muted">Unknown</span>
              ) : (
                formatCount(counts[name])
              )}
            </dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}
