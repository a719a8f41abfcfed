import type { Route } from "@/lib/api/route";

export const messageRoutes: Route[] = [];
