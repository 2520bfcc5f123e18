import { Search, TriangleAlert } from "lucide-preact";
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { url, withQuery } from "../../api/client";
import { pace, useGet } from "../../api/live";
import type { Partition, TableDefinition, TableStatistics, WideTable } from "../../api/types";
import { Field, type Filled, Form, timeFrom, TimeInput } from "../../parts/controls";
import { bytes, count, plainText, plural, rate } from "../../parts/format";
import { Badge, Card, Empty, Loaded, Meter, Notice, Page, Tags, Values } from "../../parts/layout";
import { useQuery } from "../../parts/links";
import { Table } from "../../parts/table";
import type { Asked } from "./query";
import { Rows } from "./rows";
import { retention, storeOf } from "./tables";

const keyOf = ({ key }: Partition): Asked =>
  Object.fromEntries(Object.entries(key).map(([name, value]) => [`key.${name}`, plainText(value)]));

function QueryForm(props: {
  table: TableDefinition;
  asked: Asked;
  ask: (asked: Asked) => void;
}): VNode {
  const { table, asked, ask } = props;
  const rangeColumn = table.clustering[0]?.column;
  const isTimed = table.columns[rangeColumn ?? ""] === "timestamp";
  const submit = ({ from, to, reverse, ...rest }: Filled) =>
    ask({
      ...rest,
      reverse,
      from: isTimed ? timeFrom(from) : from,
      to: isTimed ? timeFrom(to) : to,
    });
  const end = (name: "from" | "to") => (
    <Field label={`${rangeColumn} ${name}`}>
      {isTimed ? (
        <TimeInput name={name} time={asked[name]} />
      ) : (
        <input name={name} defaultValue={asked[name]} />
      )}
    </Field>
  );
  return (
    <Form submit={submit}>
      {table.partition_key.map((column) => (
        <Field key={column} label={column}>
          <input
            name={`key.${column}`}
            defaultValue={asked[`key.${column}`]}
            placeholder={table.columns[column]}
            required
          />
        </Field>
      ))}
      {rangeColumn && end("from")}
      {rangeColumn && end("to")}
      <Field label="Rows">
        <input
          name="limit"
          type="number"
          min={1}
          max={1000}
          defaultValue={asked.limit ?? "200"}
          required
        />
      </Field>
      <label class="check">
        <input name="reverse" type="checkbox" defaultChecked={!!asked.reverse} /> Reversed
      </label>
      <button class="button primary">
        <Search size={14} /> Query
      </button>
    </Form>
  );
}

function Partitions<Row extends Partition>(props: {
  title: string;
  table: WideTable;
  rows: Row[];
  empty: string;
  measure: string;
  size: (row: Row) => number;
  words: (row: Row) => string;
}): VNode {
  const { title, table, rows, empty, measure, size, words } = props;
  const most = Math.max(...rows.map(size));
  const link = (row: Row) => (
    <>
      <a href={withQuery(url`/console/tables/${table.name}`, keyOf(row))}>
        {table.definition.partition_key
          .map((column) => plainText(row.key[column] ?? null))
          .join(" / ")}
      </a>{" "}
      <span class="muted">
        {row.bucket && "· "}
        {row.bucket?.slice(0, table.definition.bucket?.width === "hour" ? 16 : 10)}
        {row.shard !== undefined && ` shard ${row.shard}`}
      </span>
    </>
  );
  return (
    <Card title={title}>
      <Table
        label={title}
        rows={rows}
        empty={empty}
        columns={[
          { title: "Partition", as: "prose", cell: link },
          { title: "Share", cell: (row) => <Meter parts={[[size(row) / most, "amber"]]} /> },
          { title: measure, as: "number", cell: words },
        ]}
      />
    </Card>
  );
}

function Definition({ definition, feed }: WideTable): VNode {
  const { columns, partition_key, clustering, bucket, shards, feeds } = definition;
  return (
    <Card title="Definition">
      <Values
        as="facts"
        of={{
          "Partition key": <Tags names={partition_key} />,
          Order:
            clustering.length > 0 ? (
              <Tags names={clustering.map((each) => `${each.column} ${each.order}`)} />
            ) : null,
          Bucket: bucket && `By ${bucket.width} of ${bucket.column}`,
          Shards: count(shards),
          Columns: <Tags names={Object.entries(columns).map((column) => column.join(": "))} />,
          "Fed by":
            feeds.length > 0 ? (
              <Tags names={[...new Set(feeds.map((each) => each.event ?? each.record ?? ""))]} />
            ) : null,
          "Feed lag": feed && plural(feed.lag, "event"),
        }}
      />
    </Card>
  );
}

function Explorer({ table }: { table: WideTable }): VNode {
  const { name, definition, feed } = table;
  const [query, change] = useQuery();
  // Sizing reads much of a table, so it is done seldom.
  const statistics = useGet<TableStatistics>(
    url`/v1/tables/${name}/statistics`,
    3 * pace.slow,
  ).data;
  // Until a key is asked for, the busiest one when the page opened serves as an example.
  const example = useRef<Partition | undefined>(undefined);
  example.current ??= statistics?.hottest[0] ?? statistics?.widest[0];
  const asked = { ...(example.current && keyOf(example.current)), ...query };
  const hasKey = definition.partition_key.every((column) => asked[`key.${column}`]);
  const about = statistics?.estimated ? "about " : "";
  return (
    <>
      {feed?.last_skip && (
        <Notice
          tone="warn"
          icon={TriangleAlert}
          title={`${plural(feed.skipped_events, "event")} did not fit`}
        >
          {feed.last_skip}
        </Notice>
      )}
      <Values
        as="figures"
        of={{
          Rows: statistics ? about + count(statistics.rows) : "–",
          "On disk": statistics ? bytes(statistics.disk_bytes) : "–",
          Writes: statistics ? rate(statistics.writes_per_second) : "–",
          Kept: retention(definition),
          Store: storeOf(definition),
        }}
      />
      <Card title="Query">
        <QueryForm
          key={JSON.stringify(asked)}
          table={definition}
          asked={asked}
          ask={(asked) => change(asked, "new step")}
        />
      </Card>
      {hasKey ? (
        <Rows table={table} asked={asked} />
      ) : (
        <Empty icon={Search}>Give a key to see its rows.</Empty>
      )}
      {statistics && (
        <div class="halves">
          <Partitions
            title="Hot partitions"
            table={table}
            rows={statistics.hottest}
            empty="Nothing was written in the last minute."
            measure="Writes"
            size={(row) => row.writes_per_second}
            words={(row) => rate(row.writes_per_second)}
          />
          <Partitions
            title="Wide partitions"
            table={table}
            rows={statistics.widest}
            empty="No partition has been sized."
            measure="Size"
            size={(row) => row.bytes}
            words={(row) => `${plural(row.rows, "row")}, ${bytes(row.bytes)}`}
          />
        </div>
      )}
      <Definition {...table} />
    </>
  );
}

export function TablePage({ name }: { name: string }): VNode {
  const table = useGet<WideTable>(url`/v1/tables/${name}`, pace.slow);
  return (
    <Page
      title={name}
      parent={["Tables", "/console/tables"]}
      badges={table.data?.built_in && <Badge tone="plain">Built in</Badge>}
    >
      <Loaded live={table}>{(data) => <Explorer table={data} />}</Loaded>
    </Page>
  );
}
