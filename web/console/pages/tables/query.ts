import type { TableDefinition } from "../../api/types";

/** What the form holds, as the address keeps it: `key.COLUMN`, `from`, `to`, `limit`, `reverse`. */
export type Asked = Record<string, string | undefined>;

export const isNumeric = (type = ""): boolean => /^(map<)?(bigint|double)>?$/.test(type);

// A number goes as it was typed, since a double would round a great bigint. Anything that does not
// fit its column goes as a string, for the service to say what is wrong.
function literal(text: string, type?: string): string {
  const isNumber = isNumeric(type) && /^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?$/i.test(text);
  const isBoolean = type === "boolean" && /^(true|false)$/.test(text);
  return isNumber || isBoolean ? text : JSON.stringify(text);
}

function objectOf(members: [name: string, json: string | undefined][]): string {
  const given = members.flatMap(([name, json]) =>
    json ? [`${JSON.stringify(name)}:${json}`] : [],
  );
  return `{${given.join()}}`;
}

/** The body of the query, as JSON. */
export function queryBody(table: TableDefinition, asked: Asked, cursor?: string): string {
  const value = (name: string, column = "") =>
    asked[name] && literal(asked[name], table.columns[column]);
  const rangeColumn = table.clustering[0]?.column;
  return objectOf([
    [
      "key",
      objectOf(table.partition_key.map((column) => [column, value(`key.${column}`, column)])),
    ],
    ["from", value("from", rangeColumn)],
    ["to", value("to", rangeColumn)],
    ["limit", literal(asked.limit ?? "200", "bigint")],
    ["reverse", asked.reverse && "true"],
    ["cursor", cursor && JSON.stringify(cursor)],
  ]);
}
