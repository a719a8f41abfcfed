"use client";

import { Command } from "cmdk";
import { Search } from "lucide-react";
import { useTheme } from "next-themes";
import { useRouter } from "next/navigation";
import { Dialog } from "radix-ui";
import { useState, type ReactNode } from "react";
import { useApi } from "@/components/api/use-api";
import { BACKDROP } from "@/components/ui/dialog";
import { Kbd } from "@/components/ui/kbd";
import { StateBadge } from "@/components/ui/state-badge";
import { useDebounced } from "@/components/ui/use-debounced";
import type { PlanState } from "@/lib/verdict/states";
import { THEMES } from "./account-menu";
import { useHotkeyGroups } from "./hotkey-groups";

export const PALETTE_KEYS = "$mod+k";

interface Entry {
  id: string;
  label: string;
  aside?: ReactNode;
  run: () => void;
}

interface Group {
  heading: string;
  entries: Entry[];
}

function useCommands(search: string): Group[] {
  const { setTheme } = useTheme();
  const keyed = useHotkeyGroups().map(({ heading, hotkeys }) => ({
    heading,
    entries: hotkeys
      .filter(({ keys }) => keys !== PALETTE_KEYS)
      .map(({ keys, label, run }) => ({ id: keys, label, run, aside: <Kbd keys={keys} /> })),
  }));
  const themes = THEMES.map(({ name, label }) => ({ id: name, label, run: () => setTheme(name) }));
  return [...keyed, { heading: "Appearance", entries: themes }].map(({ heading, entries }) => ({
    heading,
    entries: entries.filter(({ label }) => label.toLowerCase().includes(search.toLowerCase())),
  }));
}

function useEmailSearch(search: string): Group {
  const router = useRouter();
  const q = useDebounced(search);
  const found = useApi<{ items: { id: string; subject: string; state: PlanState }[] }>(q ? "/plans" : null, {
    query: { q, limit: 6 },
  });
  const emails = (found.data?.items ?? []).map(({ id, subject, state }) => ({
    id: `email:${id}`,
    label: subject || id,
    aside: <StateBadge state={state} />,
    run: () => router.push(`/emails/${encodeURIComponent(id)}`),
  }));
  const all = {
    id: "search",
    label: `Search all emails for “${search}”`,
    run: () => router.push(`/emails?${new URLSearchParams({ q: search })}`),
  };
  return { heading: "Emails", entries: search ? [all, ...emails] : [] };
}

export function CommandPalette({ onClose }: { onClose: () => void }): ReactNode {
  const [typed, setTyped] = useState("");
  const groups = [...useCommands(typed.trim()), useEmailSearch(typed.trim())].filter(
    ({ entries }) => entries.length > 0,
  );

  function choose(entry: Entry): void {
    onClose();
    // Once the dialog has let go of the focus, which the command may want.
    setTimeout(entry.run);
  }

  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className={BACKDROP} />
        <Dialog.Content
          aria-describedby={undefined}
          className="overlay fixed inset-x-3 top-[12dvh] mx-auto max-w-xl rounded-xl"
        >
          <Dialog.Title className="sr-only">Search and commands</Dialog.Title>
          <Command label="Search and commands" shouldFilter={false} vimBindings={false} loop>
            <div className="flex items-center gap-2.5 border-b px-4">
              <Search className="text-muted" />
              <Command.Input
                value={typed}
                onValueChange={setTyped}
                placeholder="Search emails, or type a command"
                className="h-12 min-w-0 flex-1 text-[16px] outline-none placeholder:text-muted sm:text-base"
              />
            </div>
            <Command.List className="max-h-[min(26rem,60dvh)] scroll-py-2 overflow-y-auto p-1.5">
              {groups.map(({ heading, entries }) => (
                <Command.Group
                  key={heading}
                  heading={<p className="px-2.5 pt-2 pb-1 text-xs font-medium text-muted">{heading}</p>}
                >
                  {entries.map((entry) => (
                    <Command.Item
                      key={entry.id}
                      value={entry.id}
                      onSelect={() => choose(entry)}
                      className="flex h-9 cursor-pointer items-center justify-between gap-3 rounded-md px-2.5 aria-selected:bg-hover"
                    >
                      <span dir="auto" className="truncate">
                        {entry.label}
                      </span>
                      {entry.aside}
                    </Command.Item>
                  ))}
                </Command.Group>
              ))}
            </Command.List>
          </Command>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
