import type { Route } from "@/lib/api/route";
import { lineageRoutes } from "./lineage";

export const evidenceRoutes: Route[] = [...lineageRoutes];
