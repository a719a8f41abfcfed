import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Facts } from "@/components/ui/facts";
import { listClauses } from "@/lib/contract/clauses";
import type { Contract } from "@/lib/contract/schema";

export function ClauseTable({ contract }: { contract: Contract }): ReactNode {
  return (
    <Card className="px-3.5 py-3">
      <Facts items={listClauses(contract).map(({ label, value }) => ({ label, value: <bdi>{value}</bdi> }))} />
    </Card>
  );
}
