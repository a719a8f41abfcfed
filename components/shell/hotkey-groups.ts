import { useHotkeys, type RegisteredHotkey } from "@/components/ui/hotkeys";

export const GO_TO = "Go to";
export const EVERYWHERE = "Everywhere";

/** The hotkeys in force under their headings, the page's own first. */
export function useHotkeyGroups(): { heading: string; hotkeys: RegisteredHotkey[] }[] {
  const hotkeys = useHotkeys();
  const headingOf = (hotkey: RegisteredHotkey): string => hotkey.group ?? "This page";
  const own = new Set(hotkeys.map(headingOf).filter((heading) => heading !== GO_TO && heading !== EVERYWHERE));
  return [...own, GO_TO, EVERYWHERE].map((heading) => ({
    heading,
    hotkeys: hotkeys.filter((hotkey) => headingOf(hotkey) === heading),
  }));
}
