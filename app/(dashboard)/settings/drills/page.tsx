import type { ReactNode } from "react";
import { DrillResults } from "@/components/release/drill-results";

export default function DrillsPage(): ReactNode {
  return <DrillResults />;
}
