import { CircleCheck, CircleDashed, CircleX } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Callout } from "@/components/ui/callout";
import { cn } from "@/components/ui/cn";
import { Term } from "@/components/ui/term";
import type { ExamplesReport } from "@/lib/approval/examples";

const LOOKS = {
  passed: { word: "Passes", icon: CircleCheck, colour: "text-good" },
  failed: { word: "Fails", icon: CircleX, colour: "text-bad" },
  deferred: { word: "Left to the model judge", icon: CircleDashed, colour: "text-muted" },
};

interface ExampleListProps {
  report: ExamplesReport;
  onOpen?: (index: number) => void;
}

export function ExampleList({ report: { results, hasControl }, onOpen }: ExampleListProps): ReactNode {
  return (
    <>
      {!hasControl && (
        <Callout tone={results.length > 0 ? "bad" : "warn"} title="No control">
          There is no <Term name="control">example that must be admitted</Term>, so nothing shows that a good email can
          pass.
        </Callout>
      )}
      {results.length > 0 && (
        <Card>
          <ul aria-label="Examples" className="divide-y">
            {results.map(({ name, status, message }, index) => {
              const { word, icon: Icon, colour } = LOOKS[status];
              return (
                <li key={index} className="flex items-start gap-2.5 px-3.5 py-2.5">
                  <Icon role="img" aria-label={word} className={cn("mt-0.5", colour)} />
                  <div className="min-w-0 flex-1 wrap-anywhere">
                    <p dir="auto" className="font-medium">
                      {name}
                    </p>
                    <p className="text-muted">{message}</p>
                  </div>
                  {onOpen && (
                    <Button size="sm" aria-label={`Open ${name}`} onClick={() => onOpen(index)}>
                      Open
                    </Button>
                  )}
                </li>
              );
            })}
          </ul>
        </Card>
      )}
    </>
  );
}
