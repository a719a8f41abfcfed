import { keepPreviousData, useInfiniteQuery, type UseInfiniteQueryResult } from "@tanstack/react-query";
import { request, type ApiError, type Query } from "./request";

type Cursor = string | number | null;

interface Page<T> {
  items: T[];
  next: Cursor;
}

/** Reads a `{items, next}` list page by page. Its `data` is every item loaded so far. */
export function usePagedApi<T>(
  path: string | null,
  { query, pollMs }: { query?: Query; pollMs?: number } = {},
): UseInfiniteQueryResult<T[], ApiError> {
  return useInfiniteQuery<Page<T>, ApiError, T[], unknown[], Cursor>({
    queryKey: [path, "paged", query],
    queryFn: ({ pageParam, signal }) => request({ path: path ?? "", query: { ...query, after: pageParam }, signal }),
    initialPageParam: null,
    getNextPageParam: (page) => page.next,
    select: ({ pages }) => pages.flatMap((page) => page.items),
    enabled: path !== null,
    refetchInterval: pollMs,
    placeholderData: keepPreviousData,
  });
}
