import type { JsonSchema } from "./json-schemas";

export interface FieldOutline {
  name: string;
  type: string;
  isRequired: boolean;
  note: string;
  fields: FieldOutline[];
}

const asSchema = (value: unknown): JsonSchema => (typeof value === "object" && value ? (value as JsonSchema) : {});

export function describeType(schema: JsonSchema): string {
  const alternatives = schema.anyOf ?? schema.oneOf;
  if (alternatives) return [...new Set(alternatives.map(describeType))].join(" | ");
  const values = schema.enum ?? (schema.const === undefined ? undefined : [schema.const]);
  if (values) return values.map((value) => JSON.stringify(value)).join(" | ");
  if (schema.type === "array") return `list of ${describeType(asSchema(schema.items))}`;
  return [schema.type ?? "any"].flat().join(" | ");
}

/** A schema's fields as a tree. The fields of alternatives are shown together, and are required only if all need them. */
export function outlineSchema(schema: JsonSchema): FieldOutline[] {
  const alternatives = (schema.anyOf ?? schema.oneOf)?.map(outlineSchema).filter(({ length }) => length > 0);
  if (alternatives) return mergeAlternatives(alternatives);
  if (schema.type === "array") return outlineSchema(asSchema(schema.items));
  return Object.entries(schema.properties ?? {}).map(([name, value]) => {
    const field = asSchema(value);
    const hasPlainDefault = field.default !== undefined && typeof field.default !== "object";
    return {
      name,
      type: describeType(field),
      isRequired: schema.required?.includes(name) ?? false,
      note: [field.description, hasPlainDefault && `Default: ${field.default}`].filter(Boolean).join(". "),
      fields: outlineSchema(field),
    };
  });
}

function mergeAlternatives(alternatives: FieldOutline[][]): FieldOutline[] {
  const all = alternatives.flat();
  return [...new Map(all.map((field) => [field.name, field])).values()].map((field) => {
    const namesakes = all.filter(({ name }) => name === field.name);
    return {
      ...field,
      type: [...new Set(namesakes.map(({ type }) => type))].join(" | "),
      isRequired: namesakes.filter(({ isRequired }) => isRequired).length === alternatives.length,
    };
  });
}
