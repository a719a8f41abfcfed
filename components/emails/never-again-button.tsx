"use client";

import { ShieldBan } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useRoleReason } from "@/components/api/use-me";
import { NeverAgain } from "@/components/corrections/never-again";
import { Button } from "@/components/ui/button";

interface NeverAgainButtonProps {
  planId: string;
  contractId: string;
  /** The text that is selected in the email. */
  excerpt: string;
  unavailable?: string | false;
  onFiled?: (planId: string) => void;
  className?: string;
}

export function NeverAgainButton({ unavailable, className, ...dialog }: NeverAgainButtonProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const roleReason = useRoleReason("founder", "reviewer");
  return (
    <>
      <Button
        icon={ShieldBan}
        className={className}
        aria-label={dialog.excerpt ? "Never again: selected text" : undefined}
        variant={dialog.excerpt ? "primary" : "secondary"}
        unavailable={roleReason ?? unavailable}
        hotkey={{ keys: "n", label: "Never again: make a rule from its words" }}
        // Taking the focus would clear the selection on some browsers.
        onMouseDown={(event) => event.preventDefault()}
        onClick={() => setOpen(true)}
      >
        Never again
      </Button>
      <NeverAgain {...dialog} open={isOpen} onOpenChange={setOpen} />
    </>
  );
}
