import type { ReactNode } from "react";
import { Page, PageHeader } from "@/components/ui/page";

export default function HomePage(): ReactNode {
  return (
    <Page>
      <PageHeader title="Home" />
    </Page>
  );
}
