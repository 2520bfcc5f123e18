import type { VNode } from "preact";
import { pace, useList } from "../../api/live";
import type { Endpoint } from "../../api/types";
import { count, withoutQuery } from "../../parts/format";
import { Card, Page, Tags } from "../../parts/layout";
import { pageOf } from "../../parts/links";
import { type Column, PagedTable, Trouble } from "../../parts/table";
import { HealthBadge, nameOf } from "./health";

const columns: Column<Endpoint>[] = [
  {
    title: "Endpoint",
    as: "prose",
    cell: (endpoint) => (
      <>
        <a class="name" href={pageOf("webhook_endpoint", endpoint.id)}>
          {nameOf(endpoint)}
        </a>
        {endpoint.description && <p class="muted">{withoutQuery(endpoint.url)}</p>}
      </>
    ),
  },
  { title: "Health", cell: (endpoint) => <HealthBadge endpoint={endpoint} /> },
  { title: "Events", as: "prose", cell: ({ event_types }) => <Tags names={event_types} /> },
  { title: "Lag", as: "number", cell: ({ lag }) => count(lag) },
  { title: "Retrying", as: "number", cell: (row) => <Trouble count={row.retrying} tone="warn" /> },
  {
    title: "Dead letters",
    as: "number",
    cell: (row) => <Trouble count={row.dead_letters} tone="bad" />,
  },
];

export function WebhooksPage(): VNode {
  const endpoints = useList<Endpoint>("/v1/webhook-endpoints", pace.steady);
  return (
    <Page
      title="Webhooks"
      about="Every event reaches each endpoint, or stands here as a dead letter."
    >
      <Card title="Endpoints">
        <PagedTable
          label="Endpoints"
          list={endpoints}
          columns={columns}
          empty={
            <>
              There is no endpoint yet. Add one with <code>POST /v1/webhook-endpoints</code>.
            </>
          }
        />
      </Card>
    </Page>
  );
}
