"use client";

import { ChevronDown, ChevronUp } from "lucide-react";
import { memo, useEffect, type ReactNode } from "react";
import { api } from "@/components/api/request";
import { useApi } from "@/components/api/use-api";
import { useEmail } from "@/components/email/use-email";
import { useReceiptsAhead } from "@/components/receipts/receipt-list";
import { Button } from "@/components/ui/button";
import type { PlanSummary } from "@/lib/plans/plan-summary";
import { useEmailList } from "./use-email-list";
import { useSettled } from "./use-settled";

const ROWS_AHEAD = 5;
/** Two older ones, since reading ahead starts a moment after each step. */
const STEPS_READ_AHEAD = [1, -1, 2];

const ScreenAhead = memo(function ScreenAhead({ plan }: { plan: PlanSummary }): null {
  useEmail(plan.ref, { isAhead: true });
  useReceiptsAhead(plan.ref);
  useApi(api.plans[":id"].release, plan.verdict === "admit" ? { param: { id: plan.ref }, isAhead: true } : null);
  return null;
});

/** Moves through the list that the email was opened from. Its neighbours are read beforehand. */
export function EmailStepper({ id }: { id: string }): ReactNode {
  const { plans, hrefOf } = useEmailList();
  const { data: rows = [], hasNextPage, isFetching, fetchNextPage } = plans;
  const index = rows.findIndex((row) => row.ref === id);
  const [newer, older] = index === -1 ? [] : [rows[index - 1], rows[index + 1]];
  const settled = useSettled(id);
  const centre = rows.findIndex((row) => row.ref === settled);
  const ahead = centre === -1 ? [] : STEPS_READ_AHEAD.flatMap((step) => rows[centre + step] ?? []);

  const needsMore = index !== -1 && index >= rows.length - ROWS_AHEAD && hasNextPage && !isFetching && !plans.isError;
  useEffect(() => {
    if (needsMore) void fetchNextPage();
  }, [needsMore, fetchNextPage]);

  // The router follows the history, and this way it asks the server for nothing.
  const open = (next?: string): void => history.pushState(null, "", hrefOf(next));
  const reason = (end: string): string =>
    index === -1 ? "Open an email from the list to step through it." : `This is the ${end} email in the list.`;
  return (
    <div className="flex gap-1">
      <Button
        icon={ChevronUp}
        label="Newer email"
        hotkey={{ keys: "k", label: "Newer email" }}
        unavailable={!newer && reason("newest")}
        onClick={() => open(newer?.ref)}
      />
      <Button
        icon={ChevronDown}
        label="Older email"
        hotkey={{ keys: "j", label: "Older email" }}
        unavailable={!older && reason("oldest")}
        onClick={() => open(older?.ref)}
      />
      {ahead.map((plan) => (
        <ScreenAhead key={plan.ref} plan={plan} />
      ))}
    </div>
  );
}
