"use client";

import { createContext, use, useId, type ReactNode } from "react";
import { cn } from "./cn";

interface ControlProps {
  id?: string;
  "aria-describedby"?: string;
  "aria-invalid"?: boolean;
}

const FieldContext = createContext<ControlProps>({});

/** The attributes that tie a control to the Field around it. */
export function useFieldControl(): ControlProps {
  return use(FieldContext);
}

interface FieldProps {
  label: ReactNode;
  hint?: ReactNode;
  error?: string;
  className?: string;
  children: ReactNode;
}

export function Field({ label, hint, error, className, children }: FieldProps): ReactNode {
  const id = useId();
  const note = error ?? hint;
  const noteId = note ? `${id}-note` : undefined;
  return (
    <div className={cn("flex min-w-0 flex-col gap-1.5", className)}>
      <label htmlFor={id} className="font-medium">
        {label}
      </label>
      <FieldContext value={{ id, "aria-describedby": noteId, "aria-invalid": Boolean(error) }}>{children}</FieldContext>
      {note && (
        <p id={noteId} className={cn("text-xs/4.5", error ? "text-bad" : "text-muted")}>
          {note}
        </p>
      )}
    </div>
  );
}
