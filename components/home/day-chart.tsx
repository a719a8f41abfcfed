"use client";

import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { Term } from "@/components/ui/term";
import { Tooltip } from "@/components/ui/tooltip";
import { formatCount } from "@/lib/base/text";
import type { ActivityView } from "@/lib/services/home/read-activity";

type Day = ActivityView["days"][number];

// Stripes tell the two apart without colour.
const FILLS = {
  admitted: "bg-primary/85",
  blocked: "bg-bad stripes",
};
const VERDICTS = ["admitted", "blocked"] as const;

function dayName({ date }: Day): string {
  return new Date(date).toLocaleDateString(undefined, { month: "short", day: "numeric", timeZone: "UTC" });
}

/** A round, even number that is at least `most`, so that its half is whole too. */
function scaleFor(most: number): number {
  const step = 2 * 10 ** Math.max(0, Math.floor(Math.log10(most / 2)));
  return Math.max(4, Math.ceil(most / step) * step);
}

function Bar({ day, scale }: { day: Day; scale: number }): ReactNode {
  const words = `${dayName(day)}: ${formatCount(day.admitted)} admitted, ${formatCount(day.blocked)} blocked`;
  return (
    <Tooltip content={words} openOnClick>
      <li className="flex flex-1 flex-col-reverse items-center gap-px rounded-t-sm hover:bg-hover/60">
        <span className="sr-only">{words}</span>
        {VERDICTS.filter((verdict) => day[verdict] > 0).map((verdict) => (
          <span
            key={verdict}
            className={cn("min-h-0.5 w-3/5 max-w-7 last:rounded-t-[3px]", FILLS[verdict])}
            style={{ height: `${(100 * day[verdict]) / scale}%` }}
          />
        ))}
      </li>
    </Tooltip>
  );
}

export function DayChart({ days }: Pick<ActivityView, "days">): ReactNode {
  const scale = scaleFor(Math.max(...days.map(({ admitted, blocked }) => admitted + blocked)));
  const [first] = days;
  return (
    <div className="flex flex-col gap-5">
      <div className="flex gap-8">
        {VERDICTS.map((verdict) => (
          <p key={verdict} className="text-xs text-muted">
            <span className={cn("mr-1.5 inline-block size-2.5 rounded-xs", FILLS[verdict])} />
            <span className="capitalize">
              <Term name={verdict} />
            </span>{" "}
            <span className="block pt-0.5 text-xl font-semibold tracking-tight text-ink tabular-nums">
              {formatCount(days.reduce((total, day) => total + day[verdict], 0))}
            </span>
          </p>
        ))}
      </div>
      <div className="grid grid-cols-[auto_1fr] gap-x-2 gap-y-1.5 text-xs text-muted tabular-nums">
        <div aria-hidden className="-my-2 flex flex-col justify-between text-right">
          {[scale, scale / 2, 0].map((tick) => (
            <span key={tick}>{formatCount(tick)}</span>
          ))}
        </div>
        <div className="relative h-36 border-y border-b-line-strong">
          <div className="absolute inset-x-0 top-1/2 border-t" />
          <ol aria-label="Emails each day" className="relative flex h-full">
            {days.map((day) => (
              <Bar key={day.date} day={day} scale={scale} />
            ))}
          </ol>
        </div>
        <div aria-hidden className="col-start-2 flex justify-between">
          <span>{first && dayName(first)}</span>
          <span>Today</span>
        </div>
      </div>
    </div>
  );
}
