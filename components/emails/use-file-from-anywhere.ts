import { useEffect, useEffectEvent } from "react";

export const PASTED_NAME = "pasted";

/** Takes a file that is dropped on the page, and with `takesPaste` whatever is pasted outside a text field. */
export function useFileFromAnywhere(onFile: (file: File) => void, takesPaste: boolean): void {
  const take = useEffectEvent((transfer: DataTransfer | null, text = "") => {
    const file = transfer?.files[0] ?? (text.trim() && new File([text], PASTED_NAME));
    if (file) onFile(file);
  });

  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    function drop(event: DragEvent): void {
      if (event.defaultPrevented || !event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (event.type === "drop") take(event.dataTransfer);
    }
    function paste({ target, clipboardData }: ClipboardEvent): void {
      if (!(target as Element).closest("input, textarea")) take(clipboardData, clipboardData?.getData("text/plain"));
    }
    window.addEventListener("dragover", drop, { signal });
    window.addEventListener("drop", drop, { signal });
    if (takesPaste) window.addEventListener("paste", paste, { signal });
    return () => listening.abort();
  }, [takesPaste]);
}
