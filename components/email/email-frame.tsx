"use client";

import { useCallback, useMemo, type ReactNode } from "react";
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

  // Written into the new, empty frame at once. Loading it as `srcDoc` would make a second document, some frames later.
  const fill = useCallback(
    (frame: HTMLIFrameElement | null) => {
      const shown = frame?.contentDocument;
      if (!shown) return;
      shown.open();
      shown.write(page);
      shown.close();
      // Keys pressed in the email would otherwise never reach the page's shortcuts.
      shown.documentElement.addEventListener("keydown", (event) => {
        if (!document.body.dispatchEvent(new KeyboardEvent("keydown", event))) event.preventDefault();
      });
      onLoad(shown.documentElement);
    },
    [page, onLoad],
  );

  return (
    <iframe
      // A new frame for each page, because a document keeps every policy that it was given.
      key={page}
      title="The email, as its recipient gets it"
      sandbox="allow-same-origin"
      referrerPolicy="no-referrer"
      ref={fill}
      className={cn("mx-auto block h-full bg-white scheme-light", isPhone ? "w-[375px] max-w-full border-x" : "w-full")}
    />
  );
}
