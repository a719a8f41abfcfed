import { keepPreviousData, useQuery, type UseQueryResult } from "@tanstack/react-query";
import { request, type ApiError, type ApiRequest } from "./request";

interface ReadOptions<T> extends Omit<ApiRequest, "path" | "signal"> {
  /** Milliseconds between reads; a function can stop the polling by returning false. */
  pollMs?: number | ((data: T | undefined) => number | false);
  /** Keep the last answer on screen while a changed query loads. */
  keepPrevious?: boolean;
}

/** Reads `path` under /api/v1. A null path reads nothing. */
export function useApi<T>(path: string | null, options: ReadOptions<T> = {}): UseQueryResult<T, ApiError> {
  const { pollMs, keepPrevious, ...call } = options;
  return useQuery<T, ApiError>({
    queryKey: [path, call],
    queryFn: ({ signal }) => request<T>({ ...call, path: path ?? "", signal }),
    enabled: path !== null,
    refetchInterval: typeof pollMs === "function" ? ({ state }) => pollMs(state.data) : pollMs,
    placeholderData: keepPrevious ? keepPreviousData : undefined,
  });
}
