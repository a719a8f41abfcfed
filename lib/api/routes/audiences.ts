import { z } from "zod";
import { bodyChunks, hasJsonBody, MEGABYTE, parseBody } from "@/lib/api/request-body";
import { route, type Route } from "@/lib/api/route";
import { addressSchema, idSchema } from "@/lib/base/fields";
import { parseWith } from "@/lib/base/schema-problems";
import { changeList, MOST_CHANGED_ROWS } from "@/lib/services/audiences/change-list";
import { memberQuerySchema, readList, readLists, searchMembers } from "@/lib/services/audiences/read-lists";
import { memberListSchema, membersOfCsv, membersOfJson } from "@/lib/services/audiences/read-members";
import { listChangeSchema, replaceList } from "@/lib/services/audiences/replace-list";

export const MOST_CSV_BYTES = 1024 * MEGABYTE;
const MOST_JSON_BYTES = 32 * MEGABYTE;

const wholeListSchema = z.preprocess(
  (body) => (Array.isArray(body) ? { members: body } : body),
  z.strictObject({ members: memberListSchema }),
);
const changesSchema = z.strictObject({
  add: memberListSchema.default([]),
  remove: z.array(addressSchema).max(MOST_CHANGED_ROWS).default([]),
});

export const audienceRoutes: Route[] = [
  route({
    method: "GET",
    path: "/audiences",
    summary: "List the lists, and uploads under way",
    roles: ["founder", "reviewer", "writer", "sync"],
    handle: ({ app, actor }) => readLists(app, actor),
  }),
  route({
    method: "GET",
    path: "/audiences/{id}",
    summary: "Read a list's size and the names of its fields",
    roles: ["founder", "reviewer", "writer", "agent", "sync"],
    handle: ({ app, actor, params }) => readList(app, actor, params.id),
  }),
  route({
    method: "GET",
    path: "/audiences/{id}/members",
    summary: "Search a list's members",
    roles: ["founder", "reviewer"],
    query: memberQuerySchema,
    handle: ({ app, actor, params, query }) => searchMembers(app, actor, params.id, query),
  }),
  route({
    method: "PUT",
    path: "/audiences/{id}",
    summary: "Replace a list with CSV, or with a JSON list of objects that each have an email",
    roles: ["founder", "sync"],
    takes: ["text/csv", "application/json"],
    response: listChangeSchema,
    async handle({ app, actor, params, incoming }) {
      const id = parseWith(idSchema, params.id, "The list's id");
      const source = hasJsonBody(incoming)
        ? membersOfJson((await parseBody(incoming, wholeListSchema, MOST_JSON_BYTES)).members)
        : await membersOfCsv(bodyChunks(incoming, MOST_CSV_BYTES));
      return replaceList(app, actor, id, source);
    },
  }),
  route({
    method: "PATCH",
    path: "/audiences/{id}",
    summary: "Change some of a list: JSON with add and remove, or CSV to add",
    roles: ["founder", "sync"],
    takes: ["application/json", "text/csv"],
    response: listChangeSchema,
    async handle({ app, actor, params, incoming }) {
      if (!hasJsonBody(incoming))
        return changeList(app, actor, params.id, await membersOfCsv(bodyChunks(incoming, MOST_JSON_BYTES)), []);
      const { add, remove } = await parseBody(incoming, changesSchema, MOST_JSON_BYTES);
      return changeList(app, actor, params.id, membersOfJson(add), remove);
    },
  }),
];
