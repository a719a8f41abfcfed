import { use, useEffect } from "react";
import { MarkContext } from "./mark-context";

/** Keeps the marks under an element in step with the chosen finding, whether it is in this page or in a frame. */
export function useMarks(root: HTMLElement | null, warningMarks: string[], content: unknown): void {
  const { chosen, choose } = use(MarkContext) ?? {};

  useEffect(() => {
    const elements = [...(root?.querySelectorAll<HTMLElement>("[data-marks]") ?? [])];
    for (const element of elements) {
      const ids = idsOf(element);
      element.toggleAttribute(
        "data-advice",
        ids.every((id) => warningMarks.includes(id)),
      );
      element.toggleAttribute(
        "data-chosen",
        ids.some((id) => id === chosen),
      );
    }
    const first = elements.find((element) => element.hasAttribute("data-chosen") && element.checkVisibility());
    first?.scrollIntoView({ block: "nearest" });
  }, [root, warningMarks, chosen, content]);

  useEffect(() => {
    function chooseClicked({ target }: MouseEvent): void {
      const element = (target as Element).closest<HTMLElement>("[data-marks]");
      if (element) choose?.(idsOf(element)[0] ?? null);
    }
    root?.addEventListener("click", chooseClicked);
    return () => root?.removeEventListener("click", chooseClicked);
  }, [root, choose]);
}

function idsOf(element: HTMLElement): string[] {
  return element.dataset.marks?.split(" ") ?? [];
}
