import Link from "next/link";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";

interface TaskGroupProps {
  title: ReactNode;
  /** Where the rest are, when there are more than Home shows. */
  moreHref?: string | false;
  children: ReactNode;
}

export function TaskGroup({ title, moreHref, children }: TaskGroupProps): ReactNode {
  return (
    <div className="space-y-1.5">
      <div className="flex justify-between gap-4 text-xs font-medium">
        <h3 className="text-muted">{title}</h3>
        {moreHref && (
          <Link href={moreHref} className="link">
            There are more
          </Link>
        )}
      </div>
      {children}
    </div>
  );
}

export function TaskList({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <Card>
      <ul aria-label={label} className="divide-y">
        {children}
      </ul>
    </Card>
  );
}

export function Task({
  title,
  action,
  children,
}: {
  title: ReactNode;
  action: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <li className="flex flex-wrap items-center gap-x-4 gap-y-2.5 px-3.5 py-3">
      <div className="min-w-0 flex-1 basis-72 space-y-1 wrap-anywhere">
        <p className="flex flex-wrap items-center gap-x-2 gap-y-1 font-medium">{title}</p>
        <p className="text-muted">{children}</p>
      </div>
      {action}
    </li>
  );
}
