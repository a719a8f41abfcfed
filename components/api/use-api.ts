import { keepPreviousData, useQuery, type UseQueryResult } from "@tanstack/react-query";
import { answerOf, type ApiError, type Endpoint } from "./request";

export interface AheadOption {
  /** Only readies what may be shown next: it reads once, and its answer renders nothing. */
  isAhead?: boolean;
}

export const AHEAD = { staleTime: Infinity, notifyOnChangeProps: [] };

interface ReadOptions<Answer> extends AheadOption {
  /** Milliseconds between reads; a function can stop the polling by returning false. */
  pollMs?: number | ((data: Answer | undefined) => number | false);
  /** Keep the last answer on screen while a changed query loads. */
  keepPrevious?: boolean;
  /** An answer that is at hand is read again only once this is false. */
  defersRefresh?: boolean;
}

export type Resource<Method extends string, Input, Answer> = Record<Method, Endpoint<Input, Answer>> & {
  $path(): string;
};

/** The route's input beside the hook's options. Null reads nothing. */
export type Reading<Input, Options> =
  object extends NonNullable<Input> ? [call?: (Input & Options) | null] : [call: (Input & Options) | null];

function useRead<Input, Answer>(
  path: string,
  read: Endpoint<Input, Answer>,
  call: ReadOptions<Answer> | null = {},
): UseQueryResult<Answer, ApiError> {
  const { pollMs, keepPrevious, isAhead, defersRefresh, ...input } = call ?? {};
  return useQuery<Answer, ApiError>({
    queryKey: [path, call && input],
    queryFn: ({ signal }) => answerOf(read(input as Input, { init: { signal } })),
    enabled: ({ state }) => call !== null && !(defersRefresh && state.data !== undefined),
    refetchInterval: typeof pollMs === "function" ? ({ state }) => pollMs(state.data) : pollMs,
    placeholderData: keepPrevious ? keepPreviousData : undefined,
    ...(isAhead && AHEAD),
  });
}

export function useApi<Input, Answer>(
  resource: Resource<"$get", Input, Answer>,
  ...[call]: Reading<Input, ReadOptions<Answer>>
): UseQueryResult<Answer, ApiError> {
  return useRead(resource.$path(), resource.$get, call);
}

/** Reads through a POST that stores nothing. */
export function useApiPreview<Input, Answer>(
  resource: Resource<"$post", Input, Answer>,
  ...[call]: Reading<Input, ReadOptions<Answer>>
): UseQueryResult<Answer, ApiError> {
  return useRead(resource.$path(), resource.$post, call);
}
