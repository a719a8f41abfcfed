import type { Completion, CompletionContext, CompletionResult, CompletionSource } from "@codemirror/autocomplete";
import type { z } from "zod";
import { CLAUSE_PATHS, clauseNamed, labelOfClause } from "@/lib/contract/clauses";
import { CATEGORIES } from "@/lib/verdict/finding";

type Schema = z.core.JSONSchema.JSONSchema;

const KEY_LINE = /^([ -]*)([\w]+):/;
const asSchema = (schema: unknown): Schema | undefined =>
  typeof schema === "object" && schema ? (schema as Schema) : undefined;
const itemOf = (schema?: Schema): Schema | undefined => asSchema(schema?.items) ?? schema;

/** The keys above a place, read from indentation, since text that is half typed does not parse. */
function parentKeys(linesAbove: string[], indent: number): string[] {
  const keys: string[] = [];
  let depth = indent;
  for (const line of linesAbove.toReversed()) {
    const [, lead, key] = KEY_LINE.exec(line) ?? [];
    if (lead === undefined || key === undefined || lead.length >= depth) continue;
    keys.unshift(key);
    depth = lead.length;
  }
  return keys;
}

function keyOptions(schema: Schema | undefined, keys: string[]): Completion[] {
  return Object.entries(schema?.properties ?? {}).map(([key, child]) => {
    const path = [...keys, key].join(".");
    const detail = asSchema(child)?.description ?? (clauseNamed(path) && labelOfClause(path));
    return { label: key, apply: `${key}: `, type: "property", ...(detail && { detail }) };
  });
}

function valueOptions(schema: Schema | undefined, keys: string[]): Completion[] {
  const namesClause = keys.at(-1) === "because" || keys.at(-1) === "clauses";
  const values = namesClause
    ? [...CLAUSE_PATHS, ...CATEGORIES]
    : [schema, ...(schema?.anyOf ?? [])].flatMap((option) =>
        option?.type === "boolean" ? [true, false] : (option?.enum ?? []),
      );
  return values.map((value) => ({ label: String(value), type: "constant" }));
}

/** Completes keys and fixed values from a JSON Schema. */
export function completeFrom(root: Schema): CompletionSource {
  return (context: CompletionContext): CompletionResult | null => {
    const lines = context.state.sliceDoc(0, context.pos).split("\n");
    const [, lead, key, word] = /^([ -]*)(?:(\w+): +(?:\[(?:[^\]]*, *)?)?)?([\w.]*)$/.exec(lines.pop() ?? "") ?? [];
    if (lead === undefined || word === undefined || (!word && !key && !context.explicit)) return null;
    const keys = [...parentKeys(lines, lead.length), ...(key ? [key] : [])];
    const schema = keys.reduce<Schema | undefined>(
      (parent, name) => itemOf(asSchema(parent?.properties?.[name])),
      root,
    );
    const options = key || !schema?.properties ? valueOptions(schema, keys) : keyOptions(schema, keys);
    return { from: context.pos - word.length, options, validFor: /^[\w.]*$/ };
  };
}
