"use client";

import { Upload } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useRoleReason } from "@/components/api/use-me";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { ListUpload } from "./list-upload";

export function UploadListButton({ listId }: { listId?: string }): ReactNode {
  const [open, setOpen] = useState(false);
  const label = listId ? "Update from a file" : "Upload a list";
  return (
    <>
      <Button
        variant="primary"
        icon={Upload}
        unavailable={useRoleReason("founder")}
        hotkey={{ keys: "u", label }}
        onClick={() => setOpen(true)}
      >
        {label}
      </Button>
      <Dialog
        open={open}
        onOpenChange={setOpen}
        size="lg"
        title={label}
        description="Whoever unsubscribed, complained or bounced stays suppressed, whatever the file says."
      >
        <ListUpload listId={listId} onDone={() => setOpen(false)} />
      </Dialog>
    </>
  );
}
