/** Each serves as the page's address and as the API's. */
export const contractPath = (id: string): string => `/contracts/${encodeURIComponent(id)}`;
export const versionPath = (id: string, version: number | string): string => `${contractPath(id)}/versions/${version}`;

export const CONTRACTS_CRUMB = { href: "/contracts", label: "Contracts" };
