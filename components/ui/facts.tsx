import { Fragment, type ReactNode } from "react";
import { cn } from "./cn";

interface FactsProps {
  /** A fact with no value is left out. */
  items: { label: ReactNode; value: ReactNode }[];
  className?: string;
}

export function Facts({ items, className }: FactsProps): ReactNode {
  return (
    <dl className={cn("grid grid-cols-[fit-content(40%)_minmax(0,1fr)] gap-x-6 gap-y-1.5", className)}>
      {items
        .filter(({ value }) => value || value === 0)
        .map(({ label, value }, index) => (
          <Fragment key={index}>
            <dt className="text-muted">{label}</dt>
            <dd className="wrap-anywhere">{value}</dd>
          </Fragment>
        ))}
    </dl>
  );
}
