import { MEGABYTE } from "@/lib/api/request-body";
import { route, type Route } from "@/lib/api/route";
import { contractSchema } from "@/lib/contract/schema";
import { proposeVersion } from "@/lib/services/contracts/propose-version";
import { readContract } from "@/lib/services/contracts/read-contract";

export const contractRoutes: Route[] = [
  route({
    method: "POST",
    path: "/contracts",
    summary: "Propose a version",
    roles: ["founder", "reviewer", "agent"],
    body: contractSchema,
    maxBodyBytes: 16 * MEGABYTE,
    status: 201,
    handle: ({ app, actor, body }) => proposeVersion(app, actor, body),
  }),
  route({
    method: "GET",
    path: "/contracts/{id}",
    summary: "Read a contract's versions",
    roles: ["founder", "reviewer", "writer", "agent", "builder"],
    handle: ({ app, actor, params }) => readContract(app, actor, params.id),
  }),
];
