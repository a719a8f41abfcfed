import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Card, Section } from "@/components/ui/card";
import { WithLocalTimes } from "@/components/verdict/with-local-times";
import type { Contradiction } from "@/lib/incident/analysis";
import { CONTRADICTION_WORDS } from "@/lib/incident/wording";

export function Contradictions({ contradictions }: { contradictions: Contradiction[] }): ReactNode {
  if (contradictions.length === 0) return null;
  return (
    <Section title="Contradictions" description="Parts of the evidence that cannot all be right.">
      <Card>
        <ul className="divide-y">
          {contradictions.map(({ kind, message, fields }, index) => (
            <li key={index} className="flex gap-2.5 px-4 py-3">
              <TriangleAlert className="mt-0.5 text-warn" />
              <div className="min-w-0 space-y-0.5 wrap-anywhere">
                <p className="font-medium">{CONTRADICTION_WORDS[kind]}</p>
                <p>
                  <WithLocalTimes text={message} />
                </p>
                <p className="font-mono text-xs text-muted">{fields.join("  ·  ")}</p>
              </div>
            </li>
          ))}
        </ul>
      </Card>
    </Section>
  );
}
