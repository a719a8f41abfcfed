import type { ReactNode } from "react";
import { Doorway } from "@/components/shell/doorway";
import { ButtonLink } from "@/components/ui/button";

export default function NotFoundPage(): ReactNode {
  return (
    <Doorway title="There is no such page" description="The link may be cut short or mistyped.">
      <ButtonLink href="/" variant="primary" size="lg" className="w-full">
        Go to Home
      </ButtonLink>
    </Doorway>
  );
}
