/** The same path serves the page and, under /api/v1, its data. */
export const incidentPath = (id: string): string => `/incidents/${encodeURIComponent(id)}`;

export function exhibitHref(id: string, exhibit: string, lines?: { from: number; to: number } | null): string {
  const query = new URLSearchParams({
    tab: "exhibits",
    exhibit,
    ...(lines && { from: String(lines.from), to: String(lines.to) }),
  });
  return `${incidentPath(id)}?${query}`;
}
