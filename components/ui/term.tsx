"use client";

import type { ReactNode } from "react";
import { GLOSSARY } from "./glossary";
import { Tooltip } from "./tooltip";

/** A term of art, explained on hover, focus or tap. */
export function Term({ name, children }: { name: keyof typeof GLOSSARY; children?: ReactNode }): ReactNode {
  return (
    <Tooltip content={GLOSSARY[name]} openOnClick>
      <span
        tabIndex={0}
        className="cursor-help rounded-xs underline decoration-muted/60 decoration-dotted underline-offset-3"
      >
        {children ?? name}
      </span>
    </Tooltip>
  );
}
