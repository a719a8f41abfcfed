import { CircleAlert, CircleCheck, Info, TriangleAlert, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { cn } from "./cn";
import { TONE_FILL, TONE_TEXT, type Tone } from "./tone";

const ICONS: Record<Tone, LucideIcon> = {
  neutral: Info,
  accent: Info,
  good: CircleCheck,
  warn: TriangleAlert,
  bad: CircleAlert,
};

interface CalloutProps {
  tone?: Tone;
  icon?: LucideIcon;
  title?: ReactNode;
  action?: ReactNode;
  role?: "alert" | "status";
  className?: string;
  children?: ReactNode;
}

export function Callout({ tone = "neutral", icon, title, action, role, className, children }: CalloutProps): ReactNode {
  const Icon = icon ?? ICONS[tone];
  return (
    <div
      role={role}
      className={cn(
        "flex flex-wrap items-center gap-x-4 gap-y-2 rounded-lg border px-3.5 py-3",
        TONE_FILL[tone],
        className,
      )}
    >
      <div className="flex min-w-0 flex-1 basis-64 gap-2.5">
        <Icon className={cn("mt-0.5", TONE_TEXT[tone])} />
        <div className="min-w-0 flex-1 space-y-0.5 wrap-anywhere">
          {title && <p className="font-medium">{title}</p>}
          {children && <div>{children}</div>}
        </div>
      </div>
      {action && <div className="flex flex-wrap gap-2 max-sm:grow max-sm:pl-6.5">{action}</div>}
    </div>
  );
}
