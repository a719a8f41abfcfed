"use client";

import { LoaderCircle, type LucideIcon } from "lucide-react";
import Link from "next/link";
import { useImperativeHandle, useRef, type ComponentProps, type ReactNode } from "react";
import { cn } from "./cn";
import { useHotkey, type Hotkey } from "./hotkeys";
import { Kbd } from "./kbd";
import { Tooltip } from "./tooltip";

const VARIANTS = {
  primary: "border-transparent bg-primary text-white shadow-control hover:bg-primary/90",
  secondary: "border-line-strong/80 bg-raised shadow-control hover:bg-hover",
  ghost: "border-transparent text-muted hover:bg-hover hover:text-ink",
  danger: "border-transparent bg-danger text-white shadow-control hover:bg-danger/90",
};

const SIZES = { sm: "h-7 min-w-7 px-2 text-xs", md: "h-9 min-w-9 px-3 sm:h-8 sm:min-w-8", lg: "h-10 min-w-10 px-4" };

interface Look {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
  className?: string;
}

function buttonClasses({ variant = "secondary", size = "md", className }: Look): string {
  return cn(
    "inline-flex shrink-0 items-center justify-center gap-1.5 rounded-md border text-sm font-medium whitespace-nowrap transition-colors select-none aria-disabled:cursor-not-allowed aria-disabled:opacity-55",
    VARIANTS[variant],
    SIZES[size],
    className,
  );
}

export interface ButtonProps extends Omit<ComponentProps<"button">, "disabled">, Look {
  icon?: LucideIcon;
  /** The name and tooltip of a button that shows only an icon. */
  label?: string;
  /** Why it cannot be used now. There is no way to disable a button without saying why. */
  unavailable?: string | false | null;
  busy?: boolean;
  hotkey?: Hotkey;
}

export function Button(props: ButtonProps): ReactNode {
  const { variant, size, className, icon, label, unavailable, busy, hotkey, onClick, children, ref, ...rest } = props;
  const element = useRef<HTMLButtonElement>(null);
  useImperativeHandle(ref, () => element.current as HTMLButtonElement);
  useHotkey(unavailable ? undefined : hotkey, () => element.current?.click());

  const inert = Boolean(unavailable || busy);
  const Icon = busy ? LoaderCircle : icon;
  const hint = hotkey ? (
    <span className="flex items-center gap-2">
      {hotkey.label} <Kbd keys={hotkey.keys} />
    </span>
  ) : (
    label
  );
  return (
    <Tooltip content={unavailable || hint} openOnClick={Boolean(unavailable)}>
      <button
        ref={element}
        type="button"
        aria-label={label}
        aria-disabled={inert || undefined}
        className={buttonClasses({ variant, size, className: cn(!children && "px-0", className) })}
        onClick={inert ? (event) => event.preventDefault() : onClick}
        {...rest}
      >
        {Icon && <Icon className={cn("size-3.5", !children && "size-4", busy && "animate-spin")} />}
        {children}
      </button>
    </Tooltip>
  );
}

type ButtonLinkProps = Omit<ComponentProps<"a">, "href"> & Look & { href: string; icon?: LucideIcon };

/** With `download`, it is a plain link that the router leaves alone. */
export function ButtonLink({ variant, size, className, icon: Icon, children, ...rest }: ButtonLinkProps): ReactNode {
  const Anchor = rest.download ? "a" : Link;
  return (
    <Anchor className={buttonClasses({ variant, size, className })} {...rest}>
      {Icon && <Icon className="size-3.5" />}
      {children}
    </Anchor>
  );
}
