import { ArrowRight, Boxes, CircleCheck, EyeOff, Hourglass, TriangleAlert } from "lucide-preact";
import type { VNode } from "preact";
import { url } from "../../api/client";
import { useScope } from "../../api/context";
import { pace, useGet } from "../../api/live";
import type { Json, Order, Wait, Waterfall } from "../../api/types";
import { count, money, shortId } from "../../parts/format";
import { JsonTree } from "../../parts/json";
import { Card, Loaded, Notice, Page, Status, Values, When } from "../../parts/layout";
import { actorPage, IdLink, pageOf } from "../../parts/links";
import { Table } from "../../parts/table";
import { Timeline } from "./timeline";

function WaitNotice({ wait, orderId }: { wait: Wait; orderId: string }): VNode {
  const { subject_type: type, subject_id: id, needs_attention } = wait;
  // A wait is for a SKU's actor, and not for its stock.
  const href =
    type && id && id !== orderId && (type === "inventory" ? actorPage : pageOf)(type, id);
  return (
    <Notice
      tone={needs_attention ? "bad" : "info"}
      icon={needs_attention ? TriangleAlert : Hourglass}
      title={needs_attention ? "It is stuck, and needs a person" : "It is waiting"}
      tools={
        href && (
          <a class="button" href={href}>
            Open the {type.replace("_", " ")} <ArrowRight size={14} />
          </a>
        )
      }
    >
      {wait.text}
    </Notice>
  );
}

function Waits({ waits, orderId }: { waits: Wait[]; orderId: string }): VNode {
  return (
    <section class="stack tight" aria-label="Waiting for">
      {waits.map((wait, index) => (
        <WaitNotice key={index} wait={wait} orderId={orderId} />
      ))}
      {waits.length === 0 && (
        <Notice tone="good" icon={CircleCheck} title="It waits for nothing">
          Nothing is left to do for this order.
        </Notice>
      )}
    </section>
  );
}

function Lines({ lines, currency }: Order): VNode {
  return (
    <Card title="Lines">
      <Table
        label="Lines"
        rows={lines}
        empty="It has no lines."
        columns={[
          { title: "SKU", as: "prose", cell: ({ sku }) => <IdLink type="inventory" id={sku} /> },
          { title: "Ordered", as: "number", cell: (line) => count(line.quantity) },
          { title: "Shipped", as: "number", cell: (line) => count(line.shipped) },
          { title: "Cancelled", as: "number", cell: (line) => count(line.cancelled) },
          { title: "Returned", as: "number", cell: (line) => count(line.returned) },
          { title: "Unit price", as: "number", cell: (line) => money(line.unit_price, currency) },
        ]}
      />
    </Card>
  );
}

function Details(order: Order): VNode {
  const isMasked = useScope() === "read";
  const personal = (value?: Json) => {
    if (!isMasked)
      return value == null ? <span class="muted">None</span> : <JsonTree value={value} />;
    return (
      <span class="masked muted">
        <EyeOff size={14} /> Hidden from a read key
      </span>
    );
  };
  return (
    <Card title="Details">
      <Values
        as="facts"
        of={{
          Id: <code>{order.id}</code>,
          Customer: (
            <a href={url`/console/orders?customer=${order.customer_id}`}>{order.customer_id}</a>
          ),
          Placed: <When time={order.placed_at} />,
          Payment: order.payment_id && <IdLink type="payment" id={order.payment_id} />,
          Total: money(order.total, order.currency),
          Due: money(order.amount_due, order.currency),
          Refunded: order.refunded ? money(order.refunded, order.currency) : null,
          Contact: personal(order.contact),
          Address: personal(order.shipping_address),
          Metadata: order.metadata && <JsonTree value={order.metadata} />,
        }}
      />
    </Card>
  );
}

export function OrderPage({ id }: { id: string }): VNode {
  const order = useGet<Order>(url`/v1/orders/${id}`, pace.steady).data;
  const waterfall = useGet<Waterfall>(url`/v1/orders/${id}/waterfall`, pace.steady);
  return (
    <Page
      title={order?.reference ?? `Order ${shortId(id)}`}
      parent={["Orders", "/console/orders"]}
      badges={
        order && (
          <>
            <Status of={order.status} />
            <Status of={order.payment_status} />
          </>
        )
      }
      tools={
        <a class="button" href={actorPage("order", id)}>
          <Boxes size={14} /> Inspect its actor
        </a>
      }
    >
      <Loaded live={waterfall}>
        {({ waiting_for, spans }) => (
          <>
            <Waits waits={waiting_for} orderId={id} />
            <Timeline spans={spans} />
          </>
        )}
      </Loaded>
      {order && (
        <div class="halves">
          <Lines {...order} />
          <Details {...order} />
        </div>
      )}
    </Page>
  );
}
