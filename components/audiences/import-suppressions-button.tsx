"use client";

import { Upload } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useRoleReason } from "@/components/api/use-me";
import { useUpload } from "@/components/api/use-upload";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Dialog } from "@/components/ui/dialog";
import { ErrorNotice } from "@/components/ui/error-state";
import { counted } from "@/lib/base/text";
import type { Skipped } from "@/lib/services/audiences/batch-members";
import { CsvDrop } from "./csv-drop";
import { SkippedRows } from "./skipped-rows";
import { UploadProgress } from "./upload-progress";

function ImportDialog({ onClose }: { onClose: () => void }): ReactNode {
  const upload = useUpload<Skipped & { added: number }>();
  // Choosing a file does not import it, since a wrong one would have to be lifted address by address.
  const [file, setFile] = useState<File>();
  const footer = upload.data ? (
    <Button variant="primary" onClick={onClose}>
      Done
    </Button>
  ) : (
    <Button
      variant="primary"
      busy={upload.isPending}
      unavailable={!file && "Choose a file first."}
      onClick={() => file && upload.mutate({ method: "POST", path: "/suppressions/import", file })}
    >
      Suppress everybody in it
    </Button>
  );
  return (
    <Dialog
      open
      onOpenChange={onClose}
      size="lg"
      title="Import suppressions"
      description="Bring over the unsubscribes and bounces from your earlier provider."
      footer={footer}
    >
      {(upload.isIdle || upload.isError) && <CsvDrop file={file} onChange={setFile} />}
      {upload.isPending && <UploadProgress name={upload.variables.file.name} sent={upload.sent} />}
      <ErrorNotice error={upload.error} />
      {upload.data && (
        <>
          <Callout tone="good" role="status" title={`${counted(upload.data.added, "new suppression")} added`} />
          <SkippedRows {...upload.data} />
        </>
      )}
    </Dialog>
  );
}

export function ImportSuppressionsButton(): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button icon={Upload} unavailable={useRoleReason("founder")} onClick={() => setOpen(true)}>
        Import
      </Button>
      {open && <ImportDialog onClose={() => setOpen(false)} />}
    </>
  );
}
