"use client";

import type { ReactNode } from "react";
import { api } from "@/components/api/request";
import { useApi } from "@/components/api/use-api";
import { usePagedApi } from "@/components/api/use-paged-api";
import { LoadMore, QueryView } from "@/components/ui/query-view";
import { ApprovalLink } from "./approval-link";
import { ReceiptTable } from "./receipt-table";

const pageOf = (plan: string): { plan: string; limit: number } => ({ plan, limit: 20 });

export function useReceiptsAhead(planId: string): void {
  usePagedApi(api.receipts, { query: pageOf(planId), isAhead: true });
}

/** The receipts of one email, newest first. */
export function ReceiptList({ planId }: { planId: string }): ReactNode {
  const receipts = usePagedApi(api.receipts, { query: pageOf(planId), pollMs: 5000 });
  const approval = useApi(api.receipts, { query: { plan: planId, limit: 1 } }).data?.approval;
  return (
    <div className="flex flex-col gap-3">
      <QueryView query={receipts}>{(rows) => <ReceiptTable receipts={rows} isOfOneEmail />}</QueryView>
      <LoadMore query={receipts} />
      {approval && (
        <p className="text-muted">
          Judged under: <ApprovalLink {...approval} />
        </p>
      )}
    </div>
  );
}
