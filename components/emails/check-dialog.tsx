"use client";

import { useState, type ReactNode } from "react";
import { useApiMutation } from "@/components/api/use-api-mutation";
import { usePagedApi } from "@/components/api/use-paged-api";
import { ContractSelect } from "@/components/incidents/contract-select";
import { base64Of } from "@/components/incidents/read-files";
import { Dialog } from "@/components/ui/dialog";
import { ErrorNotice } from "@/components/ui/error-state";
import { Field } from "@/components/ui/field";
import { FileDrop } from "@/components/ui/file-drop";
import type { CheckedUpload, Upload } from "@/lib/services/emails/views";
import { CheckResult } from "./check-result";

/** Takes a plan or an email from a file or the clipboard, and shows its verdict before anything is stored. */
export function CheckDialog({ contractId, onClose }: { contractId: string; onClose: () => void }): ReactNode {
  const contracts = usePagedApi<{ id: string }>("/contracts", { query: { limit: 100 } });
  const [picked, setPicked] = useState(contractId);
  const contract = picked || (contracts.data?.length === 1 && contracts.data[0]?.id) || "";
  const check = useApiMutation<CheckedUpload, Upload>((body) => ({ path: "/uploads/check", body }), {
    inlineError: true,
    refresh: false,
  });

  function pick(id: string): void {
    setPicked(id);
    if (check.variables && id) check.mutate({ ...check.variables, contract: id });
  }

  if (check.data)
    return <CheckResult upload={check.variables} checked={check.data} onBack={check.reset} onClose={onClose} />;
  return (
    <Dialog
      open
      onOpenChange={onClose}
      title="Check an email"
      description="See its verdict first. Nothing is stored or sent until you submit it."
    >
      <FileDrop
        label="A plan or an email"
        hint="Drop, paste or choose a .json or .yaml plan, or an .eml, .html, .md or .txt email."
        accept=".json,.yaml,.yml,.eml,.html,.htm,.md,.markdown,.txt"
        pastedName="pasted"
        busy={check.isPending}
        onFiles={async ([file]) =>
          check.mutate({ name: file.name, content: await base64Of(file), contract: contract || undefined })
        }
      />
      <Field label="Contract" hint="To judge an email against. A plan names its own.">
        <ContractSelect value={contract} onChange={pick} />
      </Field>
      <ErrorNotice error={check.error} />
    </Dialog>
  );
}
