"use client";

import { X } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/components/api/request";
import { useApiPreview } from "@/components/api/use-api";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { ErrorNotice } from "@/components/ui/error-state";
import type { Exhibit, ExhibitSettings as Settings } from "@/lib/incident/exhibits/schema";
import { KindSelect, ReadingChoices, ReadingOutcome } from "./reading-choices";

interface ExhibitSettingsProps {
  exhibit: Exhibit;
  /** What else decides which of an export's rows count: the emails that come with it, and the incident that it joins. */
  among: { beside: Exhibit[]; incident?: string };
  onChange: (exhibit: Exhibit) => void;
  onRemove: () => void;
}

/** One file that is about to become an exhibit, with how Ninelink reads it, for the writer to confirm. */
export function ExhibitSettings({ exhibit, among, onChange, onRemove }: ExhibitSettingsProps): ReactNode {
  const json = exhibit.kind === "export" ? { ...exhibit, ...among } : exhibit;
  const { data: preview, error } = useApiPreview(api["exhibit-previews"], { json, keepPrevious: true });
  const choices = { settings: exhibit, onChange: (settings: Settings) => onChange({ ...exhibit, ...settings }) };
  return (
    <Card role="group" aria-label={exhibit.name} className="flex flex-col gap-3 px-4 py-3">
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <bdi className="min-w-0 flex-1 font-medium wrap-anywhere">{exhibit.name}</bdi>
        <KindSelect name={exhibit.name} {...choices} />
        <Button variant="ghost" icon={X} label={`Remove ${exhibit.name}`} onClick={onRemove} />
        <div className="w-full">
          {preview ? <ReadingOutcome reading={preview} /> : !error && <p className="text-muted">Reading…</p>}
        </div>
      </div>
      {preview && <ReadingChoices reading={preview} {...choices} />}
      {preview && preview.unreadLines.length > 0 && (
        <ol
          aria-label="Lines that were not understood"
          tabIndex={0}
          className="max-h-40 overflow-y-auto rounded-md border bg-subtle py-1.5 font-mono text-xs/5"
        >
          {preview.unreadLines.map(({ line, text }) => (
            <li key={line} className="flex gap-3 pr-3">
              <span className="w-10 shrink-0 text-right text-muted tabular-nums">{line}</span>
              <bdi className="min-w-0 wrap-anywhere">{text}</bdi>
            </li>
          ))}
        </ol>
      )}
      {error && <ErrorNotice error={error} />}
    </Card>
  );
}
