import type { VNode } from "preact";
import type { Json } from "../api/types";
import { count, plainText } from "./format";
import { type Column, Table } from "./table";

/** As much of JSON Schema as the console shows, with its references resolved. */
export interface Schema {
  type?: string | string[];
  format?: string;
  description?: string;
  const?: Json;
  enum?: Json[];
  minimum?: number;
  maximum?: number;
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
  anyOf?: Schema[];
}

interface SchemaField {
  name: string;
  depth: number;
  isRequired: boolean;
  schema: Schema;
}

function typeOf({ type = "any", format, items, anyOf }: Schema): string {
  if (anyOf) return [...new Set(anyOf.map(typeOf))].join(" or ");
  return items ? `list of ${typeOf(items)}s` : (format ?? [type].flat().join(" or "));
}

// A range is worth saying only if real use can meet it.
const greatestRangeShown = 1e9;

function meaningOf(whole: Schema): string {
  const schema = { ...whole.anyOf?.[0], ...whole };
  const { minimum, maximum = Infinity } = schema;
  const values = (whole.anyOf ?? [whole]).flatMap((each) => each.enum ?? []);
  return [
    schema.description,
    values.length > 0 && `One of ${values.map(plainText).join(", ")}.`,
    schema.const !== undefined && `Always ${plainText(schema.const)}.`,
    minimum !== undefined &&
      maximum <= greatestRangeShown &&
      `From ${count(minimum)} to ${count(maximum)}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** Every field, the required ones first, each followed by those inside it. */
function fieldsOf(schema: Schema, depth = 0): SchemaField[] {
  if (schema.items) return fieldsOf(schema.items, depth);
  if (schema.anyOf) return schema.anyOf.flatMap((each) => fieldsOf(each, depth));
  const isRequired = (name: string) => schema.required?.includes(name) ?? false;
  return Object.entries(schema.properties ?? {})
    .sort(([a], [b]) => Number(isRequired(b)) - Number(isRequired(a)))
    .flatMap(([name, field]) => [
      { name, depth, isRequired: isRequired(name), schema: field },
      ...fieldsOf(field, depth + 1),
    ]);
}

export const hasFields = (schema: Schema): boolean => fieldsOf(schema).length > 0;

const columns: Column<SchemaField>[] = [
  {
    title: "Field",
    cell: ({ name, depth, isRequired }) => (
      <span style={{ paddingLeft: `${16 * depth}px` }}>
        <code>{name}</code> {!isRequired && <span class="muted">optional</span>}
      </span>
    ),
  },
  { title: "Type", cell: ({ schema }) => <span class="muted">{typeOf(schema)}</span> },
  { title: "Means", as: "prose", cell: ({ schema }) => meaningOf(schema) },
];

export function FieldTable({ label, schema }: { label: string; schema: Schema }): VNode {
  return (
    <Table label={label} rows={fieldsOf(schema)} columns={columns} empty="It has no fields." />
  );
}
