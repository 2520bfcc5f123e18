import type { VNode } from "preact";
import { withQuery } from "../../api/client";
import { pace, useList, useSettled } from "../../api/live";
import type { Order } from "../../api/types";
import { Select } from "../../parts/controls";
import { money, words } from "../../parts/format";
import { Card, Page, Status, When } from "../../parts/layout";
import { IdLink, useQuery } from "../../parts/links";
import { type Column, PagedTable } from "../../parts/table";

const statuses = [
  "confirmed",
  "partially_shipped",
  "shipped",
  "delivered",
  "rejected",
  "cancelled",
  "expired",
];

function contents({ lines }: Order): string {
  const named = lines.slice(0, 2).map(({ quantity, sku }) => `${quantity} × ${sku}`);
  return named.join(", ") + (lines.length > 2 ? ` and ${lines.length - 2} more` : "");
}

const columns: Column<Order>[] = [
  { title: "Order", cell: ({ id }) => <IdLink type="order" id={id} /> },
  { title: "Reference", cell: ({ reference }) => reference },
  { title: "Placed", cell: ({ placed_at }) => <When time={placed_at} /> },
  { title: "Customer", cell: ({ customer_id }) => customer_id },
  { title: "Lines", as: "prose", cell: contents },
  { title: "Status", cell: ({ status }) => <Status of={status} /> },
  { title: "Payment", cell: ({ payment_status }) => <Status of={payment_status} /> },
  { title: "Total", as: "number", cell: ({ total, currency }) => money(total, currency) },
];

export function OrdersPage(): VNode {
  const [{ status = "", customer = "" }, change] = useQuery();
  const customer_id = useSettled(customer.trim());
  const orders = useList<Order>(withQuery("/v1/orders", { status, customer_id }), pace.steady);
  const filters = (
    <>
      <input
        type="search"
        aria-label="Customer id"
        placeholder="Customer id"
        value={customer}
        onInput={(event) => change({ customer: event.currentTarget.value })}
      />
      <Select
        label="Status"
        options={[
          ["", "Any status"],
          ...statuses.map((each): [string, string] => [each, words(each)]),
        ]}
        value={status}
        choose={(status) => change({ status })}
      />
    </>
  );
  return (
    <Page
      title="Orders"
      about="Open one to see what it waits for, and all that has happened to it."
    >
      <Card title="Latest orders" tools={filters}>
        <PagedTable
          label="Orders"
          list={orders}
          columns={columns}
          keyOf={({ id }) => id}
          empty={status || customer ? "No order matches." : "No order has been placed yet."}
        />
      </Card>
    </Page>
  );
}
