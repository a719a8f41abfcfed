"use client";

import { Check, Copy } from "lucide-react";
import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { Button, type ButtonProps } from "./button";

const CONFIRMATION_MS = 1500;

/** With no children it is a small icon, named by `label`. */
export function CopyButton({ text, label = "Copy", children, ...button }: ButtonProps & { text: string }): ReactNode {
  const [copied, setCopied] = useState(false);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
      setTimeout(() => setCopied(false), CONFIRMATION_MS);
    } catch {
      toast.error("The browser would not copy this. Select the text and copy it yourself.");
    }
  }

  const look = children ? {} : ({ variant: "ghost", size: "sm", label: copied ? "Copied" : label } as const);
  return (
    <Button {...look} {...button} icon={copied ? Check : Copy} onClick={copy}>
      {children}
    </Button>
  );
}
