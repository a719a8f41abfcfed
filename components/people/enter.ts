/** Leaves the sign-in pages with a full load, so that nothing read for an earlier person stays in memory. */
export function enter(path: string | null): void {
  location.replace(location.origin + (path?.startsWith("/") ? path : "/"));
}
