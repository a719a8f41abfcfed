"use client";

import type { ReactNode } from "react";
import { useIsHydrated } from "./use-is-hydrated";

const SYMBOLS: Record<string, string> = {
  Enter: "↵",
  Escape: "Esc",
  ArrowUp: "↑",
  ArrowDown: "↓",
  ArrowLeft: "←",
  ArrowRight: "→",
};

export function Kbd({ keys }: { keys: string }): ReactNode {
  const modifier = useIsHydrated() && /Mac|iPhone|iPad/.test(navigator.platform) ? "⌘" : "Ctrl";
  const pressed = keys.split(/[ +]/);
  return (
    <span className="inline-flex gap-0.5 align-middle">
      {pressed.map((key, index) => (
        <kbd
          key={index}
          className="h-4.5 min-w-4.5 rounded-sm border bg-subtle px-1 text-center font-sans text-[11px]/4 font-medium text-muted capitalize"
        >
          {key === "$mod" ? modifier : (SYMBOLS[key] ?? key)}
        </kbd>
      ))}
    </span>
  );
}
