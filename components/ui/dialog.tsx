"use client";

import { X } from "lucide-react";
import { Dialog as Primitive } from "radix-ui";
import { useRef, type ReactElement, type ReactNode } from "react";
import { Button } from "./button";
import { cn } from "./cn";

export const BACKDROP = "fixed inset-0 z-50 animate-appear bg-black/40 dark:bg-black/60";

const WIDTHS = { md: "sm:max-w-lg", lg: "sm:max-w-3xl", xl: "sm:max-w-6xl" };

interface DialogProps {
  title: ReactNode;
  description?: ReactNode;
  open?: boolean;
  onOpenChange?: (open: boolean) => void;
  trigger?: ReactElement;
  size?: keyof typeof WIDTHS;
  footer?: ReactNode;
  /** Makes the body and footer a form. */
  onSubmit?: () => void;
  children?: ReactNode;
}

export function Dialog(props: DialogProps): ReactNode {
  const { title, description, open, onOpenChange, trigger, size = "md", footer, onSubmit, children } = props;
  const opener = useRef<Element>(null);
  const Frame = onSubmit ? "form" : "div";
  return (
    <Primitive.Root open={open} onOpenChange={onOpenChange}>
      {trigger && <Primitive.Trigger asChild>{trigger}</Primitive.Trigger>}
      <Primitive.Portal>
        <Primitive.Overlay className={BACKDROP} />
        <Primitive.Content
          {...(!description && { "aria-describedby": undefined })}
          // A stray click must not throw away what was typed, or a secret that is shown once.
          onInteractOutside={(event) => footer && event.preventDefault()}
          // Radix returns focus only to a trigger of its own.
          onOpenAutoFocus={() => (opener.current = document.activeElement)}
          onCloseAutoFocus={() => opener.current instanceof HTMLElement && opener.current.focus()}
          className={cn(
            "overlay fixed inset-x-0 bottom-0 mx-auto flex max-h-[92dvh] flex-col rounded-xl outline-none max-sm:rounded-b-none sm:inset-x-6 sm:top-[10dvh] sm:bottom-auto sm:max-h-[82dvh]",
            WIDTHS[size],
          )}
        >
          <div className="space-y-1 px-5 pt-4 pr-12 pb-3">
            <Primitive.Title className="text-base font-semibold wrap-anywhere">{title}</Primitive.Title>
            {description && <Primitive.Description className="text-muted">{description}</Primitive.Description>}
          </div>
          <Frame
            className="flex min-h-0 flex-col"
            onSubmit={(event) => {
              if (!onSubmit) return;
              event.preventDefault();
              event.stopPropagation();
              onSubmit();
            }}
          >
            <div className="space-y-4 overflow-y-auto px-5 pt-1 pb-5">{children}</div>
            {footer && <div className="flex flex-wrap justify-end gap-2 border-t px-5 py-3">{footer}</div>}
          </Frame>
          <Primitive.Close asChild>
            <Button variant="ghost" size="sm" icon={X} aria-label="Close" className="absolute top-3.5 right-3.5" />
          </Primitive.Close>
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  );
}
