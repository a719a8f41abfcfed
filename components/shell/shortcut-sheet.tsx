"use client";

import type { ReactNode } from "react";
import { Dialog } from "@/components/ui/dialog";
import { Kbd } from "@/components/ui/kbd";
import { useHotkeyGroups } from "./hotkey-groups";

export function ShortcutSheet({ onClose }: { onClose: () => void }): ReactNode {
  return (
    <Dialog open onOpenChange={onClose} title="Keyboard shortcuts">
      {useHotkeyGroups().map(({ heading, hotkeys }) => (
        <section key={heading}>
          <h3 className="mb-1 text-xs font-medium text-muted">{heading}</h3>
          <dl className="grid gap-x-8 sm:grid-cols-2">
            {hotkeys.map(({ keys, label }) => (
              <div key={keys} className="flex items-center justify-between gap-3 py-1">
                <dt>{label}</dt>
                <dd>
                  <Kbd keys={keys} />
                </dd>
              </div>
            ))}
          </dl>
        </section>
      ))}
    </Dialog>
  );
}
