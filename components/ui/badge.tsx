import type { LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { cn } from "./cn";
import { TONE_FILL, TONE_TEXT, type Tone } from "./tone";

type BadgeProps = ComponentProps<"span"> & { tone?: Tone; icon?: LucideIcon };

export function Badge({ tone = "neutral", icon: Icon, className, children, ...rest }: BadgeProps): ReactNode {
  return (
    <span
      className={cn(
        "inline-flex h-5.5 shrink-0 items-center gap-1 rounded-full border px-2 align-middle text-xs font-medium tracking-normal whitespace-nowrap",
        TONE_FILL[tone],
        TONE_TEXT[tone],
        Icon && "pl-1.5",
        className,
      )}
      {...rest}
    >
      {Icon && <Icon className="size-3 stroke-2" />}
      {children}
    </span>
  );
}
