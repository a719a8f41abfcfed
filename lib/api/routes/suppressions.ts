import { z } from "zod";
import { bodyChunks } from "@/lib/api/request-body";
import { download } from "@/lib/api/responses";
import { route, type Route } from "@/lib/api/route";
import { addressSchema } from "@/lib/base/fields";
import { pageSchema } from "@/lib/base/paging";
import { membersOfCsv } from "@/lib/services/audiences/read-members";
import {
  exportSuppressions,
  searchSuppressions,
  suppressionQuerySchema,
  suppressionSchema,
} from "@/lib/services/suppressions/search-suppressions";
import { addSuppression, importSuppressions, SUPPRESSION_REASONS } from "@/lib/services/suppressions/suppress";
import { MOST_CSV_BYTES } from "./audiences";

export const suppressionRoutes: Route[] = [
  route({
    method: "GET",
    path: "/suppressions",
    summary: "Search the addresses that get no mail",
    roles: ["founder", "reviewer", "sync"],
    query: suppressionQuerySchema,
    response: pageSchema(suppressionSchema),
    handle: ({ app, actor, query }) => searchSuppressions(app, actor, query),
  }),
  route({
    method: "POST",
    path: "/suppressions",
    summary: "Stop mail to an address",
    roles: ["founder", "sync"],
    body: z.strictObject({ address: addressSchema, reason: z.enum(SUPPRESSION_REASONS).default("manual") }),
    handle: ({ app, actor, body }) => addSuppression(app, actor, body),
  }),
  route({
    method: "POST",
    path: "/suppressions/import",
    summary: "Stop mail to every address in a CSV file",
    roles: ["founder", "sync"],
    takes: ["text/csv"],
    handle: async ({ app, actor, incoming }) =>
      importSuppressions(
        app,
        actor,
        await membersOfCsv(bodyChunks(incoming, MOST_CSV_BYTES), ["address", "recipient"]),
      ),
  }),
  route({
    method: "GET",
    path: "/suppressions/export",
    summary: "Download every suppression as CSV",
    roles: ["founder", "reviewer", "sync"],
    handle: async ({ app, actor }) =>
      download(exportSuppressions(app, actor), "text/csv; charset=utf-8", "suppressions.csv"),
  }),
];
