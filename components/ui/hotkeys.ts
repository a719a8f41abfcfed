import { useEffect, useMemo, useRef, useSyncExternalStore } from "react";

export interface Hotkey {
  /** As tinykeys spells them: "j", "g e", "$mod+Enter". Only those with $mod work while typing. */
  keys: string;
  label: string;
  group?: string;
}

export interface RegisteredHotkey extends Hotkey {
  run: () => void;
}

const NONE: RegisteredHotkey[] = [];
const listeners = new Set<() => void>();
let registered = NONE;

function publish(hotkeys: RegisteredHotkey[]): void {
  registered = hotkeys;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** While the caller is mounted, the keys run `run`, and the shortcut sheet and command palette list them. */
export function useHotkey(hotkey: Hotkey | undefined, run: () => void): void {
  const latest = useRef(run);
  useEffect(() => {
    latest.current = run;
  });

  const { keys, label, group } = hotkey ?? {};
  useEffect(() => {
    if (!keys || !label) return;
    const entry = { keys, label, group, run: () => latest.current() };
    publish([...registered, entry]);
    return () => publish(registered.filter((other) => other !== entry));
  }, [keys, label, group]);
}

/** The hotkeys in force. Of two with the same keys, the later wins. */
export function useHotkeys(): RegisteredHotkey[] {
  const hotkeys = useSyncExternalStore(
    subscribe,
    () => registered,
    () => NONE,
  );
  return useMemo(() => [...new Map(hotkeys.map((hotkey) => [hotkey.keys, hotkey])).values()], [hotkeys]);
}
