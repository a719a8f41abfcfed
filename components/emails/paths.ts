export const emailPath = (id: string): string => `/emails/${encodeURIComponent(id)}`;
export const planApiPath = (id: string): string => `/plans/${encodeURIComponent(id)}`;
