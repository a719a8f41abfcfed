"use client";

import { useMemo, type ReactNode, type SyntheticEvent } from "react";
import { cn } from "@/components/ui/cn";
import { frameDocument } from "./frame-document";

interface EmailFrameProps {
  html: string;
  loadsImages: boolean;
  isPhone: boolean;
  onLoad: (root: HTMLElement) => void;
}

/** The frame shares this page's origin so that marks and selections can be read. It may run no script, ever. */
export function EmailFrame({ html, loadsImages, isPhone, onLoad }: EmailFrameProps): ReactNode {
  const page = useMemo(() => frameDocument({ html }, loadsImages), [html, loadsImages]);

  function attach({ currentTarget }: SyntheticEvent<HTMLIFrameElement>): void {
    const root = currentTarget.contentDocument?.documentElement;
    if (!root) return;
    // Keys pressed in the email would otherwise never reach the page's shortcuts.
    root.addEventListener("keydown", (event) => {
      if (!document.body.dispatchEvent(new KeyboardEvent("keydown", event))) event.preventDefault();
    });
    onLoad(root);
  }

  return (
    <iframe
      // A new frame for each page, because changing srcDoc would add to the browser's history.
      key={page}
      title="The email, as its recipient gets it"
      sandbox="allow-same-origin"
      referrerPolicy="no-referrer"
      srcDoc={page}
      onLoad={attach}
      className={cn("mx-auto block h-full bg-white scheme-light", isPhone ? "w-[375px] max-w-full border-x" : "w-full")}
    />
  );
}
