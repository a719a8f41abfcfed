import { documentNameSchema, editorSchema } from "@/lib/api/reference/json-schemas";
import { openApiOf, type OpenApi } from "@/lib/api/reference/openapi";
import { referencePage } from "@/lib/api/reference/reference-page";
import { API_HEADERS } from "@/lib/api/responses";
import { route, type Route } from "@/lib/api/route";
import { parseWith } from "@/lib/base/schema-problems";

const PAGE_HEADERS = {
  ...API_HEADERS,
  "content-type": "text/html; charset=utf-8",
  "content-security-policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'",
};

let openApi: Promise<OpenApi> | undefined;
let page: Promise<string> | undefined;

/** The table is imported late, because it holds these routes too. */
function describeApi(): Promise<OpenApi> {
  return (openApi ??= import("@/lib/api/all-routes").then(({ ROUTES }) => openApiOf(ROUTES)));
}

export const referenceRoutes: Route[] = [
  route({
    method: "GET",
    path: "/openapi.json",
    summary: "Read this API's OpenAPI 3.1 document",
    roles: "public",
    handle: describeApi,
  }),
  route({
    method: "GET",
    path: "/schemas/{name}",
    summary: "Read the JSON Schema of a contract, plan or packet",
    roles: "public",
    handle: async ({ params }) =>
      editorSchema(parseWith(documentNameSchema, params.name.replace(/\.json$/, ""), "The name")),
  }),
  route({
    method: "GET",
    path: "/reference",
    isAtRoot: true,
    summary: "Read this API's reference page",
    roles: "public",
    handle: async () => new Response(await (page ??= describeApi().then(referencePage)), { headers: PAGE_HEADERS }),
  }),
];
