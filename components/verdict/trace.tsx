"use client";

import { Ellipsis } from "lucide-react";
import { useId, useState, type ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { cn } from "@/components/ui/cn";
import { STATES } from "@/components/ui/states";
import { TONE_FILL, TONE_TEXT } from "@/components/ui/tone";
import { BUILD_LINKS, type LinkName, type TraceLink } from "@/lib/verdict/verdict";
import { LinkDetails } from "./link-details";

const isBuildLink = ({ link }: TraceLink): boolean => BUILD_LINKS.some((name) => name === link);

interface TraceProps {
  trace: TraceLink[];
  /** Links that the contract requires, which are never folded away. */
  required?: readonly LinkName[];
}

/** The nine links from what was said to what recipients got. The first that is broken starts open. */
export function Trace({ trace, required = [] }: TraceProps): ReactNode {
  const [picked, setPicked] = useState<LinkName | null>();
  const [isUnfolded, setUnfolded] = useState(false);
  const detailsId = useId();

  const isUntracked =
    required.length === 0 &&
    trace.filter(isBuildLink).every(({ state, output }) => state === "UNKNOWN" && output === null);
  const isFolded = isUntracked && !isUnfolded;
  const isBroken = ({ link, state }: TraceLink): boolean =>
    state === "FAILED" || state === "STALE" || (required.includes(link) && state !== "PROVEN");
  const open = picked === undefined ? trace.find(isBroken) : trace.find(({ link }) => link === picked);

  const isProven = (index: number): boolean => trace[index]?.state === "PROVEN";

  function unfold(): void {
    setUnfolded(true);
    setPicked(BUILD_LINKS[0]);
  }

  return (
    <Card className="@container">
      <ol aria-label="Trace" className="flex p-2 @max-3xl:flex-col">
        {trace.map((step, index) => {
          if (isFolded && isBuildLink(step) && step.link !== BUILD_LINKS[0]) return null;
          const isFold = isFolded && isBuildLink(step);
          const { word, icon, tone } = STATES[step.state];
          const Icon = isFold ? Ellipsis : icon;
          return (
            <li key={step.link} className={cn("relative min-w-0 @3xl:flex-1", isFold && "@3xl:flex-[1.6]")}>
              <button
                type="button"
                aria-expanded={!isFold && open === step}
                aria-controls={open === step ? detailsId : undefined}
                onClick={isFold ? unfold : () => setPicked(open === step ? null : step.link)}
                className="relative flex w-full items-center gap-x-3 rounded-md px-2 py-1.5 -outline-offset-2 hover:bg-subtle aria-expanded:bg-hover @3xl:flex-col @3xl:px-0 @3xl:py-2.5"
              >
                {index > 0 && <Connector side="before" isSolid={isProven(index - 1) && isProven(index)} />}
                {index < trace.length - 1 && (
                  <Connector side="after" isSolid={isProven(index) && isProven(index + 1)} />
                )}
                <span
                  className={cn(
                    "relative grid size-7 shrink-0 place-items-center rounded-full border",
                    TONE_FILL[tone],
                    TONE_TEXT[tone],
                    isFold && "border-dashed border-line-strong",
                  )}
                >
                  <Icon />
                </span>
                <span className={cn("@3xl:mt-1.5", isFold ? "text-muted" : "font-medium capitalize")}>
                  {isFold ? "Code, config, image, runtime" : step.link}
                </span>
                <span className={cn("text-xs @max-3xl:ml-auto", TONE_TEXT[tone])}>{isFold ? "Not tracked" : word}</span>
              </button>
            </li>
          );
        })}
      </ol>
      {open && (
        <div id={detailsId} className="border-t bg-subtle p-4">
          <LinkDetails step={open} onOpen={setPicked} />
        </div>
      )}
    </Card>
  );
}

function Connector({ side, isSolid }: { side: "before" | "after"; isSolid: boolean }): ReactNode {
  return (
    <span
      className={cn(
        "absolute @max-3xl:left-[21.5px] @max-3xl:h-1/2 @max-3xl:border-l @3xl:top-6 @3xl:w-1/2 @3xl:border-t",
        side === "before" ? "@max-3xl:top-0 @3xl:left-0" : "@max-3xl:bottom-0 @3xl:right-0",
        isSolid ? "border-good/60" : "border-dashed border-line-strong",
      )}
    />
  );
}
