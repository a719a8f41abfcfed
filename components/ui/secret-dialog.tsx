"use client";

import type { ReactNode } from "react";
import { Button } from "./button";
import { CodeBlock } from "./code-block";
import { CopyButton } from "./copy-button";
import { Dialog } from "./dialog";

interface SecretDialogProps {
  title: string;
  description: ReactNode;
  label: string;
  secret: string;
  onClose: () => void;
}

/** Shows a secret, this once. */
export function SecretDialog({ title, description, label, secret, onClose }: SecretDialogProps): ReactNode {
  return (
    <Dialog
      open
      onOpenChange={onClose}
      title={title}
      description={description}
      footer={
        <>
          <Button onClick={onClose}>Done</Button>
          <CopyButton variant="primary" text={secret}>
            Copy
          </CopyButton>
        </>
      }
    >
      <CodeBlock label={label} code={secret} />
      <p className="text-muted">Copy it now. Ninelink will not show it again.</p>
    </Dialog>
  );
}
