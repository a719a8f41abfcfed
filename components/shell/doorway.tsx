import type { ReactNode } from "react";
import { Mark } from "./mark";

interface DoorwayProps {
  title: string;
  description?: ReactNode;
  footer?: ReactNode;
  children?: ReactNode;
}

/** The frame of a page that is seen without signing in. */
export function Doorway({ title, description, footer, children }: DoorwayProps): ReactNode {
  return (
    <main className="min-h-dvh bg-canvas px-4 pt-[12dvh] pb-12">
      <title>{`${title} · Ninelink`}</title>
      <div className="mx-auto flex max-w-sm flex-col gap-6">
        <div className="flex flex-col items-center gap-1.5 text-center">
          <Mark size={40} />
          <h1 className="mt-3 text-xl font-semibold tracking-tight">{title}</h1>
          {description && <p className="text-muted">{description}</p>}
        </div>
        {children && <div className="rounded-xl border bg-surface p-5 shadow-control">{children}</div>}
        {footer && <div className="px-2 text-center text-xs/4.5 text-muted">{footer}</div>}
      </div>
    </main>
  );
}

export function EmptyDoorway(): ReactNode {
  return <div className="min-h-dvh bg-canvas" />;
}
