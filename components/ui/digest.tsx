import type { ReactNode } from "react";
import { CopyButton } from "./copy-button";

const SHOWN_CHARACTERS = 10;

export function Digest({ value }: { value: string }): ReactNode {
  return (
    <span className="inline-flex items-center gap-0.5 align-middle whitespace-nowrap">
      <code title={value} className="text-xs">
        {value.replace(/^\w+:/, "").slice(0, SHOWN_CHARACTERS)}
      </code>
      <CopyButton text={value} label="Copy the full digest" className="-my-1 h-6 min-w-6 [&_svg]:size-3" />
    </span>
  );
}
