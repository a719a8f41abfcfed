import { useHotkey } from "@/components/ui/hotkeys";

/** A little of the last screenful stays in sight. */
const SHARE_OF_HEIGHT = 0.8;

/** Scrolls an email inside its pane, which the browser's own keys reach only once it has the focus. */
export function useScrollKeys(findScroller: () => Element | null | undefined): void {
  function scroll(direction: 1 | -1): void {
    const scroller = findScroller();
    scroller?.scrollBy({ top: direction * SHARE_OF_HEIGHT * scroller.clientHeight });
  }
  useHotkey({ keys: "Shift+j", label: "Scroll the email down" }, () => scroll(1));
  useHotkey({ keys: "Shift+k", label: "Scroll the email up" }, () => scroll(-1));
}
