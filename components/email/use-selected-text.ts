import { useEffect, useEffectEvent } from "react";

/** Safari sends no events from a frame that may run no script, so the selection is also read at intervals. */
const POLL_MS = 300;

/** Reports the text that is selected inside any of some elements, or "" when none is. */
export function useSelectedText(
  pane: HTMLElement | null,
  frameBody: HTMLElement | null,
  onSelect?: (text: string) => void,
): void {
  const report = useEffectEvent((text: string) => onSelect?.(text));

  useEffect(() => {
    const roots = [pane, frameBody].filter((root) => root !== null);
    let last = "";
    function read(): void {
      const text = roots.map(selectedIn).find(Boolean) ?? "";
      if (text !== last) report((last = text));
    }
    const timer = setInterval(read, POLL_MS);
    for (const root of roots) root.ownerDocument.addEventListener("selectionchange", read);
    return () => {
      clearInterval(timer);
      for (const root of roots) root.ownerDocument.removeEventListener("selectionchange", read);
      if (last !== "") report("");
    };
  }, [pane, frameBody]);
}

function selectedIn(root: HTMLElement): string {
  const selection = root.ownerDocument.getSelection();
  return selection && root.contains(selection.anchorNode) ? selection.toString().trim() : "";
}
