"use client";

import type { ReactNode } from "react";
import { Button } from "./button";
import { ErrorState } from "./error-state";
import { SkeletonRows } from "./skeleton";

interface QueryViewProps<T> {
  query: { data: T | undefined; error: Error | null; refetch: () => unknown };
  loading?: ReactNode;
  /** Shown in place of the children when the data is an empty list. */
  empty?: ReactNode;
  children: (data: T) => ReactNode;
}

export function QueryView<T>({ query, loading = <SkeletonRows />, empty, children }: QueryViewProps<T>): ReactNode {
  const { data, error, refetch } = query;
  if (data === undefined) return error ? <ErrorState error={error} onRetry={() => refetch()} /> : loading;
  return empty && Array.isArray(data) && data.length === 0 ? empty : children(data);
}

interface LoadMoreProps {
  query: { hasNextPage: boolean; isFetchingNextPage: boolean; fetchNextPage: () => unknown };
}

export function LoadMore({ query }: LoadMoreProps): ReactNode {
  if (!query.hasNextPage) return null;
  return (
    <div className="flex justify-center">
      <Button busy={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
        Load more
      </Button>
    </div>
  );
}
