"use client";

import type { ReactNode } from "react";
import { cn } from "./cn";

export function Form({
  onSubmit,
  className,
  children,
}: {
  onSubmit: () => void;
  className?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <form
      // Should it be submitted before the script has loaded, a password must not end up in a URL.
      method="post"
      className={cn("flex flex-col gap-4", className)}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      {children}
    </form>
  );
}
