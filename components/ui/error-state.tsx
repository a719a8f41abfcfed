"use client";

import { CircleAlert, Lock, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { ApiError } from "@/components/api/request";
import type { InputProblem } from "@/lib/base/refusal";
import { Button } from "./button";
import { Callout } from "./callout";
import { EmptyState } from "./empty-state";

function explain(error: Error): string {
  return error instanceof ApiError ? error.message : "The fault is in Ninelink, and not in anything that you did.";
}

/** Stands in for content that could not be loaded. */
export function ErrorState({ error, onRetry }: { error: Error; onRetry?: () => void }): ReactNode {
  const status = error instanceof ApiError ? error.status : undefined;
  const look =
    status === 404
      ? { icon: SearchX, title: "Not found" }
      : status === 403
        ? { icon: Lock, title: "Your role cannot see this" }
        : {
            icon: CircleAlert,
            title: "This could not be loaded",
            action: onRetry && <Button onClick={onRetry}>Try again</Button>,
          };
  return (
    <div role="alert">
      <EmptyState {...look}>{explain(error)}</EmptyState>
    </div>
  );
}

function placeOf({ path, line, column }: InputProblem): string {
  return [line && `line ${line}${column ? `:${column}` : ""}`, path].filter(Boolean).join(", ");
}

/** Says why an action was refused, with the place of each problem. Shows nothing when there is no error. */
export function ErrorNotice({ error }: { error: Error | null | undefined }): ReactNode {
  if (!error) return null;
  const message = explain(error);
  const unsaid =
    error instanceof ApiError ? error.problems.filter((problem) => !message.includes(problem.message)) : [];
  return (
    <Callout tone="bad" role="alert">
      <p className="whitespace-pre-line">{message}</p>
      <ul className="mt-1 space-y-0.5 empty:hidden">
        {unsaid.map((problem, index) => (
          <li key={index}>
            <code className="text-xs text-muted">{placeOf(problem)}</code> {problem.message}
          </li>
        ))}
      </ul>
    </Callout>
  );
}
