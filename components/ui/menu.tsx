"use client";

import type { LucideIcon } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { ReactElement, ReactNode } from "react";
import { cn } from "./cn";

interface MenuProps {
  trigger: ReactElement;
  align?: "start" | "end";
  children: ReactNode;
}

export function Menu({ trigger, align = "end", children }: MenuProps): ReactNode {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align={align}
          sideOffset={4}
          collisionPadding={8}
          className="overlay max-h-(--radix-dropdown-menu-content-available-height) max-w-80 min-w-52 overflow-y-auto p-1"
        >
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

interface MenuItemProps {
  onSelect: () => void;
  icon?: LucideIcon;
  danger?: boolean;
  unavailable?: string | false | null;
  children: ReactNode;
}

export function MenuItem({ onSelect, icon: Icon, danger, unavailable, children }: MenuItemProps): ReactNode {
  return (
    <DropdownMenu.Item
      onSelect={onSelect}
      disabled={Boolean(unavailable)}
      className={cn(
        "flex cursor-pointer gap-2 rounded-md px-2 py-1.5 outline-none data-disabled:cursor-not-allowed data-disabled:text-muted data-highlighted:bg-hover",
        danger && "text-bad",
      )}
    >
      {Icon && <Icon className="mt-0.5 opacity-70" />}
      <span className="min-w-0 wrap-anywhere">
        {children}
        {unavailable && <span className="block text-xs">{unavailable}</span>}
      </span>
    </DropdownMenu.Item>
  );
}

export function MenuSeparator(): ReactNode {
  return <DropdownMenu.Separator className="-mx-1 my-1 border-t" />;
}
