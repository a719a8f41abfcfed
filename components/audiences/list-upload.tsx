"use client";

import { useState, type ReactNode } from "react";
import { useApi } from "@/components/api/use-api";
import { useUpload } from "@/components/api/use-upload";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { ErrorNotice } from "@/components/ui/error-state";
import { Field } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { Input } from "@/components/ui/input";
import { RadioCards } from "@/components/ui/radio-cards";
import { counted } from "@/lib/base/text";
import type { ListsView } from "@/lib/services/audiences/read-lists";
import type { ListChange } from "@/lib/services/audiences/replace-list";
import { CsvDrop } from "./csv-drop";
import { listApiPath } from "./paths";
import { SkippedRows } from "./skipped-rows";
import { UploadProgress } from "./upload-progress";

function Outcome({ change }: { change: ListChange }): ReactNode {
  const { id, count, fields, duplicates } = change;
  return (
    <>
      <Callout
        tone={change.skippedCount > 0 ? "warn" : "good"}
        role="status"
        title={`${id} now has ${counted(count, "recipient")}`}
      >
        {fields.length > 0 ? `An email can use these fields: ${fields.join(", ")}.` : "It has addresses only."}
        {duplicates ? ` ${counted(duplicates, "repeated address was", "repeated addresses were")} left out.` : ""}
      </Callout>
      <SkippedRows {...change} />
    </>
  );
}

interface ListUploadProps {
  /** The list to change. Without it, the person names one. */
  listId?: string;
  onDone: () => void;
}

export function ListUpload({ listId, onDone }: ListUploadProps): ReactNode {
  const upload = useUpload<ListChange>();
  const lists = useApi<ListsView>("/audiences", { pollMs: upload.isPending ? 500 : undefined }).data;
  const [typed, setTyped] = useState<string>();
  const [file, setFile] = useState<File>();
  const [method, setMethod] = useState<"PATCH" | "PUT">("PATCH");
  const id = listId ?? typed ?? (lists?.items.length === 0 ? "subscribers" : "");
  const existing = lists?.items.find((list) => list.id === id);

  if (upload.data) {
    return (
      <Form onSubmit={onDone}>
        <Outcome change={upload.data} />
        <Button type="submit" variant="primary" className="self-start">
          Done
        </Button>
      </Form>
    );
  }
  if (file && upload.isPending) {
    const storedRows = lists?.uploads.find((running) => running.id === id)?.rows;
    return <UploadProgress name={file.name} sent={upload.sent} storedRows={storedRows} />;
  }
  return (
    <Form onSubmit={() => file && upload.mutate({ method: existing ? method : "PUT", path: listApiPath(id), file })}>
      {!listId && (
        <Field label="List name" hint="Contracts and agents call it this. Letters, digits and hyphens.">
          <Input required value={id} onChange={({ target }) => setTyped(target.value.replace(/\s/g, "-"))} />
        </Field>
      )}
      <CsvDrop file={file} onChange={setFile} />
      {existing && (
        <RadioCards
          label="What to do with the list"
          className="sm:grid-cols-2"
          value={method}
          onChange={setMethod}
          options={[
            {
              value: "PATCH",
              title: "Add to the list",
              description: `Keeps its ${counted(existing.count, "recipient")}. Anybody in both gets the file's fields in place of their own.`,
            },
            { value: "PUT", title: "Replace the list", description: "Anybody who is not in the file is taken off it." },
          ]}
        />
      )}
      <ErrorNotice error={upload.error} />
      <Button
        type="submit"
        variant="primary"
        className="self-start"
        busy={!lists}
        unavailable={!file && "Choose a file first."}
      >
        Upload
      </Button>
    </Form>
  );
}
