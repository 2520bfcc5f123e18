import type { Json } from "../../api/types";
import { plainText } from "../../parts/format";

/** As much of JSON Schema as the catalogue shows. */
export interface Schema {
  type?: string | string[];
  format?: string;
  description?: string;
  const?: Json;
  enum?: Json[];
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
}

export interface SchemaField {
  name: string;
  depth: number;
  isRequired: boolean;
  type: string;
  meaning: string;
}

function typeOf({ type = "any", format, items }: Schema): string {
  return items ? `list of ${typeOf(items)}s` : (format ?? [type].flat().join(" or "));
}

function meaningOf(schema: Schema): string {
  const choices = schema.enum && `One of ${schema.enum.map(plainText).join(", ")}.`;
  const constant = schema.const !== undefined && `Always ${plainText(schema.const)}.`;
  return [schema.description, choices, constant].filter(Boolean).join(" ");
}

/** Every field, each followed by those inside it. */
export function fieldsOf(schema: Schema, depth = 0): SchemaField[] {
  if (schema.items) return fieldsOf(schema.items, depth);
  return Object.entries(schema.properties ?? {}).flatMap(([name, field]) => [
    {
      name,
      depth,
      isRequired: schema.required?.includes(name) ?? false,
      type: typeOf(field),
      meaning: meaningOf(field),
    },
    ...fieldsOf(field, depth + 1),
  ]);
}
