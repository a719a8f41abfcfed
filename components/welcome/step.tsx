"use client";

import { Check } from "lucide-react";
import { Accordion } from "radix-ui";
import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";

interface StepProps {
  id: string;
  number: number;
  title: string;
  summary: string;
  isDone: boolean;
  children: ReactNode;
}

/** The step before closes as this one opens, which can leave its top above the screen. */
function showFromItsTop(content: HTMLElement | null): void {
  requestAnimationFrame(() =>
    content?.closest("[data-step]")?.querySelector("h2")?.scrollIntoView({ block: "nearest" }),
  );
}

export function Step({ id, number, title, summary, isDone, children }: StepProps): ReactNode {
  return (
    <Accordion.Item value={id} data-step className="group">
      <Accordion.Header asChild>
        <h2 className="scroll-mt-14">
          <Accordion.Trigger className="flex w-full gap-3 p-4 text-left -outline-offset-2 data-[state=closed]:hover:bg-subtle">
            <span
              className={cn(
                "grid size-6 shrink-0 place-items-center rounded-full border text-xs font-semibold",
                isDone
                  ? "border-good/30 bg-good-soft text-good"
                  : "text-muted group-data-[state=open]:border-primary group-data-[state=open]:bg-primary group-data-[state=open]:text-white",
              )}
            >
              {isDone ? <Check role="img" aria-label="Done:" className="size-3.5 stroke-[2.5]" /> : number}
            </span>
            <span className="min-w-0">
              <span className="block text-base font-semibold tracking-tight">{title}</span>
              <span className="block wrap-anywhere text-muted">{summary}</span>
            </span>
          </Accordion.Trigger>
        </h2>
      </Accordion.Header>
      <Accordion.Content>
        <div ref={showFromItsTop} className="flex flex-col gap-4 px-4 pb-5 sm:pl-13">
          {children}
        </div>
      </Accordion.Content>
    </Accordion.Item>
  );
}
