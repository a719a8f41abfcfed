"use client";

import { Tooltip as Primitive } from "radix-ui";
import { useState, type ReactElement, type ReactNode } from "react";

interface TooltipProps {
  content: ReactNode;
  /** A tap opens it too, since a phone cannot hover. */
  openOnClick?: boolean;
  children: ReactElement;
}

export function Tooltip({ content, openOnClick, children }: TooltipProps): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <Primitive.Root open={open && Boolean(content)} onOpenChange={setOpen}>
      <Primitive.Trigger
        asChild
        onClick={(event) => {
          if (!openOnClick) return;
          event.preventDefault();
          setOpen(true);
        }}
      >
        {children}
      </Primitive.Trigger>
      <Primitive.Portal>
        <Primitive.Content
          sideOffset={6}
          collisionPadding={8}
          className="overlay max-w-72 rounded-md px-2.5 py-1.5 text-xs/4.5 wrap-anywhere"
        >
          {content}
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  );
}
