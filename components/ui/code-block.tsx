import type { ReactNode } from "react";
import { cn } from "./cn";
import { CopyButton } from "./copy-button";

interface CodeBlockProps {
  code: string;
  label: string;
  wrap?: boolean;
  className?: string;
}

export function CodeBlock({ code, label, wrap = true, className }: CodeBlockProps): ReactNode {
  return (
    <div className="relative min-w-0">
      <pre
        tabIndex={0}
        role="group"
        aria-label={label}
        className={cn(
          "max-h-[32rem] overflow-auto rounded-lg border bg-subtle py-2.5 pr-11 pl-3 text-xs/5",
          wrap && "wrap-anywhere whitespace-pre-wrap",
          className,
        )}
      >
        {code}
      </pre>
      <CopyButton text={code} label={`Copy: ${label}`} className="absolute top-1.5 right-1.5 bg-subtle" />
    </div>
  );
}
