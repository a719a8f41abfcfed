"use client";

import { LoaderCircle, Upload } from "lucide-react";
import { useEffect, useState, type ReactNode } from "react";
import { cn } from "./cn";

interface FileDropProps {
  label: string;
  hint?: ReactNode;
  accept?: string;
  multiple?: boolean;
  busy?: boolean;
  /** Pasted text arrives as a file of this name. */
  pastedName?: string;
  onFiles: (files: [File, ...File[]]) => void;
}

/** Takes files that are chosen, dropped, or pasted anywhere outside a text field. */
export function FileDrop(props: FileDropProps): ReactNode {
  const { label, hint, accept, multiple, busy, pastedName = "pasted.txt", onFiles } = props;
  const [dragging, setDragging] = useState(false);

  function take(files: Iterable<File>): void {
    const [first, ...others] = files;
    if (first && !busy) onFiles(multiple ? [first, ...others] : [first]);
  }

  useEffect(() => {
    function paste({ target, clipboardData }: ClipboardEvent): void {
      if (!clipboardData || (target as Element).closest("input:not([type=file]), textarea, [contenteditable]")) return;
      const text = clipboardData.getData("text/plain");
      take(clipboardData.files.length > 0 || !text ? clipboardData.files : [new File([text], pastedName)]);
    }
    document.addEventListener("paste", paste);
    return () => document.removeEventListener("paste", paste);
  });

  return (
    <label
      onDragOver={(event) => {
        event.preventDefault();
        setDragging(true);
      }}
      onDragLeave={() => setDragging(false)}
      onDrop={(event) => {
        event.preventDefault();
        setDragging(false);
        take(event.dataTransfer.files);
      }}
      className={cn(
        "relative flex cursor-pointer flex-col items-center gap-1 rounded-lg border border-dashed border-line-strong px-6 py-7 text-center outline-accent transition-colors hover:bg-subtle has-focus-visible:outline-2",
        dragging && "border-accent bg-accent-soft",
      )}
    >
      {busy ? (
        <LoaderCircle className="mb-1 size-5 animate-spin text-muted" />
      ) : (
        <Upload className="mb-1 size-5 text-muted" />
      )}
      <span className="font-medium">{label}</span>
      <span className="text-xs/4.5 text-muted">{hint ?? "Drop it here, paste it, or click to choose."}</span>
      <input
        type="file"
        aria-label={label}
        accept={accept}
        multiple={multiple}
        className="sr-only"
        onChange={({ target }) => {
          take(target.files ?? []);
          target.value = "";
        }}
      />
    </label>
  );
}
