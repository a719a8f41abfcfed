export const listPagePath = (id: string): string => `/audiences/lists/${encodeURIComponent(id)}`;
export const listApiPath = (id: string): string => `/audiences/${encodeURIComponent(id)}`;
