import type { VNode } from "preact";
import { url } from "../../api/client";
import { pace, useList } from "../../api/live";
import type { TableDefinition, WideTable } from "../../api/types";
import { count, duration, words } from "../../parts/format";
import { Badge, Card, Page, Tags } from "../../parts/layout";
import { type Column, PagedTable } from "../../parts/table";

export const retention = ({ ttl_seconds }: TableDefinition): string =>
  ttl_seconds === 0 ? "For ever" : duration(1000 * ttl_seconds);

export const storeOf = ({ store }: TableDefinition): string =>
  store === "postgresql" ? "PostgreSQL" : words(store);

const columns: Column<WideTable>[] = [
  {
    title: "Table",
    cell: ({ name, built_in }) => (
      <>
        <a class="name" href={url`/console/tables/${name}`}>
          {name}
        </a>{" "}
        {built_in && <Badge tone="plain">Built in</Badge>}
      </>
    ),
  },
  {
    title: "Partition key",
    as: "prose",
    cell: ({ definition }) => <Tags names={definition.partition_key} />,
  },
  { title: "Bucket", cell: ({ definition }) => definition.bucket?.width },
  { title: "Store", cell: ({ definition }) => storeOf(definition) },
  { title: "Kept", as: "number", cell: ({ definition }) => retention(definition) },
  { title: "Feed lag", as: "number", cell: ({ feed }) => feed && count(feed.lag) },
];

export function TablesPage(): VNode {
  const tables = useList<WideTable>("/v1/tables", pace.slow, 50);
  return (
    <Page title="Tables" about="Histories and telemetry, each laid out for one query.">
      <Card title="Wide tables">
        <PagedTable label="Tables" list={tables} columns={columns} empty="No table is declared." />
      </Card>
    </Page>
  );
}
