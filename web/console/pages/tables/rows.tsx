import type { VNode } from "preact";
import { useCallback } from "preact/hooks";
import { call, url } from "../../api/client";
import { pace, usePages } from "../../api/live";
import type { Json, JsonObject, List, TableDefinition, WideTable } from "../../api/types";
import { Chart } from "../../parts/chart";
import { count, plainText, plural, shortId } from "../../parts/format";
import { Card, When } from "../../parts/layout";
import { type Column, PagedTable } from "../../parts/table";
import { type Asked, isNumeric, queryBody } from "./query";

const mostPlots = 9;
const mostQualifiers = 20;
const plotColors = ["blue", "teal", "violet", "amber"];

/** A column, or one qualifier of a map. */
interface Cell {
  name: string;
  type: string;
  of: (row: JsonObject) => Json | undefined;
}

function cellsOf(
  { columns, partition_key, clustering }: TableDefinition,
  rows: JsonObject[],
): Cell[] {
  const names = new Set([...clustering.map(({ column }) => column), ...Object.keys(columns)]);
  for (const name of partition_key) if (names.size > 1) names.delete(name);
  return [...names].flatMap((name): Cell[] => {
    const type = columns[name] ?? "";
    const whole = { name, type, of: (row: JsonObject) => row[name] };
    if (!type.startsWith("map<")) return [whole];
    const family = (row: JsonObject) => (row[name] ?? {}) as JsonObject;
    const qualifiers = [...new Set(rows.flatMap((row) => Object.keys(family(row))))].sort();
    if (qualifiers.length > mostQualifiers) return [{ ...whole, type: "json" }];
    return qualifiers.map((qualifier) => ({
      name: `${name}.${qualifier}`,
      type: type.slice(4, -1),
      of: (row) => family(row)[qualifier],
    }));
  });
}

function columnOf({ name, type, of }: Cell): Column<JsonObject> {
  const cell = (row: JsonObject) => {
    const value = of(row);
    if (value == null) return null;
    const text = plainText(value);
    if (type === "timestamp") return <When time={text} />;
    return (
      <span class="clipped" title={text}>
        {type === "uuid" ? shortId(text) : text}
      </span>
    );
  };
  return { title: name, cell, as: isNumeric(type) ? "number" : undefined };
}

/** Each numeric column against the table's time, or else against the row's place. */
function Plots({ table, rows }: { table: TableDefinition; rows: JsonObject[] }): VNode | null {
  const order = table.clustering.map(({ column }) => column);
  const clock = order.slice(0, 1).find((column) => table.columns[column] === "timestamp");
  const cells = cellsOf(table, rows).filter(
    ({ name, type, of }) =>
      isNumeric(type) && !order.includes(name) && rows.some((row) => of(row) != null),
  );
  if (cells.length === 0 || rows.length < 2) return null;
  const points = rows
    .map((row, index) => ({ row, at: clock ? Date.parse(row[clock] as string) : index + 1 }))
    .sort((a, b) => a.at - b.at);
  return (
    <div class="charts">
      {cells.slice(0, mostPlots).map(({ name, of }, index) => (
        <Chart
          key={name}
          title={name}
          shape={clock ? "readings" : "dots"}
          height={140}
          readout={clock ? "latest" : "peak"}
          rows={points}
          time={({ at }) => at}
          formatX={
            clock ? undefined : (place) => (Number.isInteger(place) ? `row ${count(place)}` : "")
          }
          lines={[
            {
              label: "value",
              color: plotColors[index % plotColors.length]!,
              value: ({ row }) => (of(row) == null ? null : Number(of(row))),
            },
          ]}
        />
      ))}
    </div>
  );
}

export function Rows({ table, asked }: { table: WideTable; asked: Asked }): VNode {
  const { name, definition } = table;
  const question = JSON.stringify([definition, asked]);
  const load = useCallback(
    (cursor?: string) => {
      const body = queryBody(...(JSON.parse(question) as [TableDefinition, Asked]), cursor);
      return call<List<JsonObject>>("POST", url`/v1/tables/${name}/query`, body);
    },
    [name, question],
  );
  const found = usePages(load, 2 * pace.steady);
  const rows = found.data?.data ?? [];
  return (
    <>
      <Plots table={definition} rows={rows} />
      <Card title="Rows" note={found.data && plural(rows.length, "row")}>
        <div class="short">
          <PagedTable
            label="Rows"
            list={found}
            columns={cellsOf(definition, rows).map(columnOf)}
            empty="No row has that key and range."
          />
        </div>
      </Card>
    </>
  );
}
