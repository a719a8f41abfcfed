"use client";

import { Download } from "lucide-react";
import { parseAsStringLiteral, useQueryState } from "nuqs";
import { useState, type ReactNode } from "react";
import { api, apiUrl } from "@/components/api/request";
import { useApi } from "@/components/api/use-api";
import { Button, ButtonLink } from "@/components/ui/button";
import { Card, Section } from "@/components/ui/card";
import { CodeBlock } from "@/components/ui/code-block";
import { ErrorNotice } from "@/components/ui/error-state";
import { Field } from "@/components/ui/field";
import { Textarea } from "@/components/ui/input";
import { QueryView } from "@/components/ui/query-view";
import { Skeleton } from "@/components/ui/skeleton";
import { Segmented } from "@/components/ui/tabs";
import type { IncidentView, WriteUp } from "@/lib/services/incidents/views";
import { linesOf } from "./details-dialog";
import { useEditIncident, useWriterReason } from "./use-edit-incident";

const FORMATS = [
  { value: "html", label: "HTML" },
  { value: "markdown", label: "Markdown" },
  { value: "packet", label: "Redacted packet" },
] as const;
const MOST_LISTED = 50;

/** Otherwise a footnote's link would load the page around the frame. */
const withLinksInFrame = (html: string): string => html.replaceAll('href="#', 'href="about:srcdoc#');

function HiddenList({ hidden }: Pick<WriteUp, "hidden">): ReactNode {
  if (hidden.length === 0) return <p className="text-muted">Nothing in this export needed hiding.</p>;
  return (
    <ul aria-label="Hidden in this export" className="space-y-1 text-xs">
      {hidden.slice(0, MOST_LISTED).map(({ placeholder, original }) => (
        <li key={placeholder} className="flex justify-between gap-3">
          <span className="shrink-0 font-mono">{placeholder}</span>
          <bdi className="truncate text-muted">{original ?? "Hidden from writers"}</bdi>
        </li>
      ))}
      {hidden.length > MOST_LISTED && <li className="text-muted">and {hidden.length - MOST_LISTED} more</li>}
    </ul>
  );
}

/** The export exactly as it will be downloaded, beside what was hidden in it. */
export function WriteUpTab({ incident }: { incident: IncidentView }): ReactNode {
  const [format, setFormat] = useQueryState(
    "format",
    parseAsStringLiteral(FORMATS.map(({ value }) => value)).withDefault("html"),
  );
  const writeUp = useApi(api.incidents[":id"]["write-up"], { param: { id: incident.id }, query: { format } });
  const [typed, setTyped] = useState<{ redactTerms?: string; showTerms?: string }>({});
  const edit = useEditIncident(incident);
  const unavailable = useWriterReason();
  const href = apiUrl(api.incidents[":id"].export.$path({ param: { id: incident.id }, query: { format } }));
  const changes = Object.entries(typed)
    .map(([key, text]) => [key as keyof typeof typed, linesOf(text).map((line) => line.trim())] as const)
    .filter(([key, terms]) => terms.join("\n") !== incident.written[key].join("\n"));
  const apply = (then?: () => void): void =>
    edit.mutate(Object.fromEntries(changes), {
      onSuccess: () => {
        setTyped({});
        then?.();
      },
    });
  const termsField = (key: keyof typeof typed): ReactNode => (
    <Textarea
      rows={2}
      dir="auto"
      readOnly={Boolean(unavailable)}
      value={typed[key] ?? incident.written[key].join("\n")}
      onChange={({ target }) => setTyped({ ...typed, [key]: target.value })}
    />
  );
  return (
    <Section
      title="Write-up"
      description="Every conclusion is footnoted or marked unsourced. Read it through before you publish."
      actions={
        <>
          <Segmented label="Format" value={format} onChange={(next) => void setFormat(next)} options={[...FORMATS]} />
          <ButtonLink
            download
            variant="primary"
            icon={Download}
            href={href}
            onClick={(event) => {
              if (changes.length === 0) return;
              // What is typed and not yet applied has to be hidden too.
              event.preventDefault();
              apply(() => window.location.assign(href));
            }}
          >
            <span className="max-sm:sr-only">Download</span>
          </ButtonLink>
        </>
      }
    >
      <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,1fr)_18rem]">
        <QueryView query={writeUp} loading={<Skeleton className="h-[42rem]" />}>
          {({ text }) =>
            format === "html" ? (
              <iframe
                title="The write-up"
                sandbox=""
                srcDoc={withLinksInFrame(text)}
                className="h-[42rem] w-full rounded-lg border"
              />
            ) : (
              <CodeBlock label="The write-up" code={text} className="h-[42rem] max-h-none" />
            )
          }
        </QueryView>
        <Card className="divide-y">
          <div className="space-y-1 p-4">
            <h3 className="font-medium">Redaction</h3>
            <p className="text-xs/4.5 text-muted">
              Addresses, names, phone numbers, secrets and the query part of links are hidden. Of chats and exports,
              only what you quote is published.
            </p>
          </div>
          <div className="space-y-3 p-4">
            <Field label="Also hide" hint="Names or phrases, one a line.">
              {termsField("redactTerms")}
            </Field>
            <Field label="Do not hide" hint="Words that were taken for a name, one a line.">
              {termsField("showTerms")}
            </Field>
            <Button size="sm" busy={edit.isPending} unavailable={unavailable} onClick={() => apply()}>
              Update redaction
            </Button>
            {edit.error && <ErrorNotice error={edit.error} />}
          </div>
          <div className="space-y-2 p-4">
            <h3 className="font-medium">What is hidden</h3>
            {writeUp.data && <HiddenList hidden={writeUp.data.hidden} />}
          </div>
        </Card>
      </div>
    </Section>
  );
}
