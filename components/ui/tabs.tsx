"use client";

import type { LucideIcon } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import { Tabs as Primitive, ToggleGroup } from "radix-ui";
import type { ReactNode } from "react";
import { cn } from "./cn";

const STRIP = "flex gap-5 overflow-x-auto shadow-[inset_0_-1px_var(--color-line)] [scrollbar-width:none]";
const TAB =
  "flex h-9 shrink-0 items-center gap-1.5 border-b-2 border-transparent font-medium text-muted -outline-offset-2 hover:text-ink aria-selected:border-ink aria-selected:text-ink aria-[current=page]:border-ink aria-[current=page]:text-ink";

interface Choice<Value> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
  className?: string;
}

interface TabsProps<Value> extends Choice<Value> {
  tabs: { value: Value; label: ReactNode; content: ReactNode }[];
}

export function Tabs<Value extends string>({ label, value, onChange, tabs, className }: TabsProps<Value>): ReactNode {
  return (
    <Primitive.Root
      value={value}
      onValueChange={(next) => onChange(next as Value)}
      className={cn("min-w-0", className)}
    >
      <Primitive.List aria-label={label} className={STRIP}>
        {tabs.map((tab) => (
          <Primitive.Trigger key={tab.value} value={tab.value} className={TAB}>
            {tab.label}
          </Primitive.Trigger>
        ))}
      </Primitive.List>
      {tabs.map((tab) => (
        <Primitive.Content key={tab.value} value={tab.value} className="mt-4">
          {tab.content}
        </Primitive.Content>
      ))}
    </Primitive.Root>
  );
}

/** On a phone the current tab may be beyond the edge. */
function centreInStrip(tab: HTMLElement | null): void {
  const strip = tab?.parentElement;
  if (tab && strip) strip.scrollLeft = tab.offsetLeft - (strip.clientWidth - tab.clientWidth) / 2;
}

/** Tabs that are pages of their own. */
export function LinkTabs({ label, tabs }: { label: string; tabs: { href: string; label: ReactNode }[] }): ReactNode {
  const pathname = usePathname();
  return (
    <nav aria-label={label} className={STRIP}>
      {tabs.map((tab) => (
        <Link
          key={tab.href}
          href={tab.href}
          className={TAB}
          {...(pathname === tab.href && { "aria-current": "page", ref: centreInStrip })}
        >
          {tab.label}
        </Link>
      ))}
    </nav>
  );
}

interface SegmentedProps<Value> extends Choice<Value> {
  /** An option with an icon shows only that, and is named by its label. */
  options: { value: Value; label: string; icon?: LucideIcon }[];
}

export function Segmented<Value extends string>(props: SegmentedProps<Value>): ReactNode {
  const { label, value, onChange, options, className } = props;
  return (
    <ToggleGroup.Root
      type="single"
      aria-label={label}
      value={value}
      onValueChange={(next) => next && onChange(next as Value)}
      className={cn("inline-flex max-w-full overflow-x-auto rounded-md bg-hover p-0.5", className)}
    >
      {options.map(({ value: option, label: name, icon: Icon }) => (
        <ToggleGroup.Item
          key={option}
          value={option}
          aria-label={name}
          title={Icon && name}
          className="h-7 shrink-0 rounded-[5px] px-2.5 text-xs font-medium text-muted -outline-offset-1 hover:text-ink aria-checked:bg-surface aria-checked:text-ink aria-checked:shadow-control"
        >
          {Icon ? <Icon /> : name}
        </ToggleGroup.Item>
      ))}
    </ToggleGroup.Root>
  );
}
