import type { ComponentProps, ReactNode } from "react";
import { cn } from "./cn";

/** A bordered box with no padding of its own. */
export function Card({ className, ...rest }: ComponentProps<"div">): ReactNode {
  return <div className={cn("min-w-0 overflow-clip rounded-lg border bg-surface", className)} {...rest} />;
}

interface SectionProps {
  title: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
  id?: string;
  className?: string;
  children?: ReactNode;
}

export function Section({ title, description, actions, id, className, children }: SectionProps): ReactNode {
  return (
    <section id={id} className={cn("flex min-w-0 scroll-mt-16 flex-col gap-3", className)}>
      <div className="flex flex-wrap items-end justify-between gap-x-4 gap-y-2">
        <div className="min-w-0 flex-1 basis-56">
          <h2 className="text-base font-semibold tracking-tight">{title}</h2>
          {description && <p className="max-w-2xl text-muted">{description}</p>}
        </div>
        {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
      </div>
      {children}
    </section>
  );
}
