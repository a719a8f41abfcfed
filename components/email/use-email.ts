import { api, type ApiError } from "@/components/api/request";
import { useApi } from "@/components/api/use-api";
import type { PlanPreview } from "@/lib/plans/previews/views";
import type { PlanView } from "@/lib/plans/plan-view";
import { isOpenPlan } from "@/lib/verdict/states";

const POLL_MS = 2000;

export interface Email extends PlanPreview {
  plan: PlanView;
}

export interface EmailQuery {
  data: Email | undefined;
  error: ApiError | null;
  refetch: () => void;
}

/** A thread's trace follows each reading of its posts. */
function mayChange({ state, counts, unsent, thread }: PlanView): boolean {
  return isOpenPlan(state) || counts.open > 0 || unsent === "judging" || Boolean(thread?.published);
}

/** A plan with its preview. */
export function useEmail(
  id: string | undefined,
  { follows = false, isAhead = false, defersRefresh = false } = {},
): EmailQuery {
  const plan = useApi(
    api.plans[":id"],
    id === undefined
      ? null
      : {
          param: { id },
          isAhead,
          defersRefresh,
          pollMs: (view) => (follows && view && mayChange(view) ? POLL_MS : false),
        },
  );
  const shown = useApi(api.plans[":id"].preview, id === undefined ? null : { param: { id }, isAhead, defersRefresh });
  return {
    data: plan.data && shown.data && { plan: plan.data, ...shown.data },
    error: plan.error ?? shown.error,
    refetch: () => void Promise.all([plan.refetch(), shown.refetch()]),
  };
}
