"use client";

import type { ReactNode } from "react";
import { Callout } from "@/components/ui/callout";
import { Field } from "@/components/ui/field";
import { Input, Select } from "@/components/ui/input";
import { Time } from "@/components/ui/time";
import { counted, formatCount } from "@/lib/base/text";
import type { ReadingSummary } from "@/lib/incident/analysis";
import type { ColumnRole, DateOrder, ExhibitKind, ExhibitSettings } from "@/lib/incident/exhibits/schema";
import type { CountName } from "@/lib/incident/packet";
import { COUNT_WORDS, EXHIBIT_WORDS } from "@/lib/incident/wording";

const ROLE_LABELS: Record<ColumnRole, string> = {
  recipient: "Recipient column",
  status: "Status column",
  time: "Time column",
  subject: "Subject column",
};

interface ChoicesProps {
  settings: ExhibitSettings;
  onChange: (settings: ExhibitSettings) => void;
}

export function KindSelect({ name, settings, onChange }: ChoicesProps & { name: string }): ReactNode {
  return (
    <div className="shrink-0">
      <Select
        aria-label={`What ${name} is`}
        value={settings.kind}
        onChange={({ target }) => onChange({ ...settings, kind: target.value as ExhibitKind })}
      >
        {Object.entries(EXHIBIT_WORDS).map(([kind, word]) => (
          <option key={kind} value={kind}>
            {word}
          </option>
        ))}
      </Select>
    </div>
  );
}

const spellStart = (at: string): string =>
  new Date(at).toLocaleString("en-US", { dateStyle: "medium", timeStyle: "short" });

/** What a writer may choose of how an exhibit is read, and what could not be read. */
export function ReadingChoices({ settings, onChange, reading }: ChoicesProps & { reading: ReadingSummary }): ReactNode {
  const { table, needs, sends, notes } = reading;
  const columns = settings.columns ?? table?.columns;
  return (
    <>
      <div className="grid gap-3 empty:hidden sm:grid-cols-2">
        {table &&
          (Object.entries(ROLE_LABELS) as [ColumnRole, string][]).map(([role, label]) => (
            <Field key={role} label={label}>
              <Select
                value={columns?.[role] ?? ""}
                onChange={({ target }) =>
                  onChange({ ...settings, columns: { ...columns, [role]: target.value || undefined } })
                }
              >
                <option value="">None</option>
                {[...new Set(table.headers)].filter(Boolean).map((header) => (
                  <option key={header}>{header}</option>
                ))}
              </Select>
            </Field>
          ))}
        {(settings.timeZone || needs.includes("timeZone")) && (
          <Field label="Time zone" hint="For the times that name none.">
            <Select
              value={settings.timeZone ?? ""}
              onChange={({ target }) => onChange({ ...settings, timeZone: target.value })}
            >
              <option value="">Not known</option>
              {[...new Set(["UTC", ...Intl.supportedValuesOf("timeZone")])].map((zone) => (
                <option key={zone}>{zone}</option>
              ))}
            </Select>
          </Field>
        )}
        {(settings.dateOrder || needs.includes("dateOrder")) && (
          <Field label="Date order">
            <Select
              value={settings.dateOrder ?? ""}
              onChange={({ target }) =>
                onChange({ ...settings, dateOrder: (target.value || undefined) as DateOrder | undefined })
              }
            >
              <option value="">Not known</option>
              <option value="dayFirst">Day first (31/12)</option>
              <option value="monthFirst">Month first (12/31)</option>
            </Select>
          </Field>
        )}
        {(settings.copiedOn || needs.includes("copiedOn")) && (
          <Field label="Copied on" hint="The day that “Today” means, and that times with no date are on.">
            <Input
              type="date"
              defaultValue={settings.copiedOn}
              // A year that is still being typed starts with a zero.
              onChange={({ target }) =>
                target.value.startsWith("0") || onChange({ ...settings, copiedOn: target.value || undefined })
              }
            />
          </Field>
        )}
        {sends.length > 0 && (
          <Field label="Send to count">
            <Select
              value={settings.send === "all" ? "all" : sends.find(({ isCounted }) => isCounted)?.line}
              onChange={({ target }) =>
                onChange({ ...settings, send: target.value === "all" ? "all" : Number(target.value) })
              }
            >
              {sends.map(({ line, at, recipients }) => (
                <option key={line} value={line}>
                  {spellStart(at)}, to {counted(recipients, "recipient")}
                </option>
              ))}
              <option value="all">All of them</option>
            </Select>
          </Field>
        )}
      </div>
      {notes.map((note) => (
        <Callout key={note} tone="warn">
          {note}
        </Callout>
      ))}
    </>
  );
}

export function ReadingOutcome({
  reading: { lineCount, counts, messages, firstInstant },
}: {
  reading: ReadingSummary;
}): ReactNode {
  const people = Object.entries(counts).map(
    ([name, count = 0]) => `${formatCount(count)} ${COUNT_WORDS[name as CountName]}`,
  );
  const said = messages === null ? [] : [counted(messages, "message")];
  return (
    <p className="text-muted">
      {[counted(lineCount, "line"), ...said, ...people].join(" · ")}
      {firstInstant && (
        <>
          {" · from "}
          <Time value={firstInstant} format="second" />
        </>
      )}
    </p>
  );
}
