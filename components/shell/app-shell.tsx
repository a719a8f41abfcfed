"use client";

import { useRouter } from "next/navigation";
import { Suspense, useEffect, useRef, useState, type ReactNode } from "react";
import { api } from "@/components/api/request";
import { useApi } from "@/components/api/use-api";
import { MeContext } from "@/components/api/use-me";
import { Callout } from "@/components/ui/callout";
import { ErrorState } from "@/components/ui/error-state";
import { useHotkey } from "@/components/ui/hotkeys";
import { Page, PageHeader } from "@/components/ui/page";
import { CommandPalette } from "./command-palette";
import { destinationGroupsFor, type Destination } from "./destinations";
import { EVERYWHERE, GO_TO } from "./hotkey-groups";
import { PhoneBar } from "./phone-bar";
import { ShortcutSheet } from "./shortcut-sheet";
import { Sidebar } from "./sidebar";
import { useKeyBindings } from "./use-key-bindings";
import { PALETTE_KEYS } from "./use-palette-groups";

function GoToHotkey({ href, label, keys }: Destination): null {
  const router = useRouter();
  useHotkey({ keys, label, group: GO_TO }, () => router.push(href));
  return null;
}

/** A component of its own, so that a page that changes its hotkeys does not draw the whole shell again. */
function KeyBindings(): null {
  useKeyBindings();
  return null;
}

/** A full load, so that nothing read under the earlier role stays on screen or in memory. */
function useReloadOnNewRole(role: string | undefined): void {
  const first = useRef(role);
  useEffect(() => {
    first.current ??= role;
    if (role !== first.current) location.reload();
  }, [role]);
}

export function AppShell({ children }: { children: ReactNode }): ReactNode {
  const { data: me, error, refetch } = useApi(api.me, { pollMs: 15_000 });
  const [overlay, setOverlay] = useState<"palette" | "shortcuts">();
  const openPalette = (): void => setOverlay("palette");
  const openShortcuts = (): void => setOverlay("shortcuts");
  const close = (): void => setOverlay(undefined);

  useReloadOnNewRole(me?.role);
  useHotkey({ keys: PALETTE_KEYS, label: "Search and commands", group: EVERYWHERE }, overlay ? close : openPalette);
  useHotkey({ keys: "?", label: "Keyboard shortcuts", group: EVERYWHERE }, openShortcuts);

  const sidebar = <Sidebar me={me} onSearch={openPalette} onShortcuts={openShortcuts} />;
  return (
    <div className="min-h-dvh lg:pl-56">
      <a href="#content" className="overlay fixed top-2 left-2 px-3 py-2 not-focus:sr-only">
        Skip to content
      </a>
      <aside aria-label="Sidebar" className="fixed inset-y-0 left-0 w-56 border-r bg-canvas max-lg:hidden">
        {sidebar}
      </aside>
      <PhoneBar me={me} onSearch={openPalette} sidebar={sidebar} />
      <main id="content" tabIndex={-1} className="outline-none">
        {me && (
          <MeContext value={me}>
            <Suspense>{children}</Suspense>
          </MeContext>
        )}
        {!me && error && error.status !== 401 && (
          <Page>
            <PageHeader title="No answer from the server" />
            <ErrorState error={error} onRetry={() => refetch()} />
          </Page>
        )}
        {me && error && error.status !== 401 && (
          <Callout tone="warn" role="alert" className="fixed inset-x-4 bottom-4 z-40 mx-auto max-w-md shadow-overlay">
            Ninelink is not answering, so what you see may be out of date.
          </Callout>
        )}
      </main>
      <KeyBindings />
      {destinationGroupsFor(me?.role)
        .flatMap(({ destinations }) => destinations)
        .map((destination) => (
          <GoToHotkey key={destination.href} {...destination} />
        ))}
      {overlay === "palette" && <CommandPalette role={me?.role} onClose={close} />}
      {overlay === "shortcuts" && <ShortcutSheet onClose={close} />}
    </div>
  );
}
