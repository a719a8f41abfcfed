import { html, raw } from "hono/html";
import { API_PREFIX } from "@/lib/api/create-api";
import { capitalise } from "@/lib/base/text";
import { documentNameSchema } from "./json-schemas";
import type { OpenApi, Operation } from "./openapi";
import { describeType, outlineSchema, type FieldOutline } from "./outline-schema";
import { PAGE_STYLE } from "./page-style";

type Html = ReturnType<typeof html>;
type Entry = Operation & { method: string; path: string };

/** What an agent's engineer comes for. The rest follow by name. */
const FIRST_TAGS = [
  "plans",
  "contracts",
  "corrections",
  "fix-claims",
  "notifications",
  "audiences",
  "suppressions",
  "resend",
];

const titleOf = (tag: string): string => capitalise(tag).replaceAll("-", " ");

function fieldList(fields: FieldOutline[], marksRequired: boolean): Html {
  const items = fields.map(({ name, type, isRequired, note, fields: inner }) => {
    const need = isRequired === marksRequired && (isRequired ? ", required" : ", optional");
    const line = html`<code>${name}</code> <span class="muted">${type}${need}</span> ${note}`;
    const tree = html`<details>
      <summary>${line}</summary>
      ${inner.length > 0 && fieldList(inner, marksRequired)}
    </details>`;
    return html`<li>${inner.length > 0 ? tree : line}</li>`;
  });
  return html`<ul>
    ${items}
  </ul>`;
}

function operationDetails(entry: Entry, { components }: OpenApi): Html {
  const { method, path, operationId, summary, description, parameters, requestBody, responses } = entry;
  const fieldsOf = (content: Operation["responses"][string]["content"]): FieldOutline[] =>
    outlineSchema(components.schemas[content?.["application/json"]?.schema?.$ref?.split("/").at(-1) ?? ""] ?? {});
  const answers = Object.entries(responses).filter(([status]) => status !== "default");
  const parameterFields = parameters.map(({ name, schema, required, description: note = "", in: place }) => ({
    name,
    type: `${describeType(schema)} in the ${place}`,
    isRequired: required,
    note,
    fields: [],
  }));
  return html`<details id="${operationId}">
    <summary>
      <code><span class="method">${method}</span> ${path}</code><span class="muted">${summary}</span>
    </summary>
    <div>
      <p>${description}</p>
      ${
        parameters.length > 0 &&
        html`<h3>Parameters</h3>
          ${fieldList(parameterFields, true)}`
      }
      ${
        requestBody &&
        html`<h3>Body: ${Object.keys(requestBody.content).join(" or ")}</h3>
          ${fieldList(fieldsOf(requestBody.content), true)}`
      }
      <h3>Answer: ${answers.map(([status, answer]) => `${status} ${answer.description}`).join("; ")}</h3>
      ${fieldList(fieldsOf(answers[0]?.[1].content), false)}
    </div>
  </details>`;
}

/** The whole API on one page that runs no script and loads nothing, so it works offline and can be saved as a file. */
export async function referencePage(api: OpenApi): Promise<string> {
  const entries = Object.entries(api.paths).flatMap(([path, operations]) =>
    Object.entries(operations).map(([method, operation]) => ({ ...operation, method: method.toUpperCase(), path })),
  );
  const tags = [...new Set([...FIRST_TAGS, ...entries.flatMap((entry) => entry.tags).sort()])];
  const sections = tags.map((tag) => {
    const operations = entries.filter((entry) => entry.tags.includes(tag)).map((entry) => operationDetails(entry, api));
    return html`<h2 id="${tag}">${titleOf(tag)}</h2>
      <div class="operations">${operations}</div>`;
  });
  const schemaLinks = documentNameSchema.options.map(
    (name) => html` <a href="${API_PREFIX}/schemas/${name}">${name}</a>`,
  );
  return String(
    await html`<!doctype html>
      <html lang="en">
        <head>
          <meta charset="utf-8" />
          <meta name="viewport" content="width=device-width, initial-scale=1" />
          <title>${api.info.title}</title>
          <link rel="icon" href="data:," />
          <style>
            ${raw(PAGE_STYLE)}
          </style>
        </head>
        <body>
          <nav aria-label="Sections">${tags.map((tag) => html`<a href="#${tag}">${titleOf(tag)}</a>`)}</nav>
          <main>
            <h1>${api.info.title} <span class="muted">${api.info.version}</span></h1>
            <p>${api.info.description}</p>
            <p>
              For tools: <a href="${API_PREFIX}/openapi.json">OpenAPI 3.1</a>. JSON Schemas for editors:${schemaLinks}.
            </p>
            ${sections}
          </main>
        </body>
      </html>`,
  );
}
