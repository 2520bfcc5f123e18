import { Boxes } from "lucide-preact";
import type { VNode } from "preact";
import { url } from "../../api/client";
import { pace, useGet, useList } from "../../api/live";
import type { Levels, List, Movement, StockItem } from "../../api/types";
import { Chart } from "../../parts/chart";
import { count, words } from "../../parts/format";
import { Badge, Card, Loaded, Meter, Page, Values, When } from "../../parts/layout";
import { actorPage, IdLink, useQuery } from "../../parts/links";
import { type Column, PagedTable, Table } from "../../parts/table";

const plottedMovements = 500;

function Supply({ shortfall, backordered, available, low_stock_threshold }: StockItem): VNode {
  if (shortfall > 0) return <Badge tone="bad">{count(shortfall)} short</Badge>;
  if (backordered > 0) return <Badge tone="warn">{count(backordered)} backordered</Badge>;
  if (available === 0) return <Badge tone="warn">Sold out</Badge>;
  if (available <= (low_stock_threshold ?? 0)) return <Badge tone="warn">Low</Badge>;
  return <Badge tone="good">In stock</Badge>;
}

const levelColumns: Column<Levels>[] = [
  { title: "On hand", as: "number", cell: ({ on_hand }) => count(on_hand) },
  { title: "Reserved", as: "number", cell: ({ reserved }) => count(reserved) },
  { title: "Available", as: "number", cell: ({ available }) => count(available) },
];

export function StockPage(): VNode {
  const items = useList<StockItem>("/v1/stock", pace.steady);
  const most = Math.max(...(items.data?.data ?? []).map((item) => item.available + item.reserved));
  return (
    <Page title="Stock" about="To find a SKU, type its start in the search box.">
      <Card title="SKUs">
        <PagedTable
          label="SKUs"
          list={items}
          empty={
            <>
              Nothing is stocked yet. Start with <code>ordercast stock import FILE</code>.
            </>
          }
          columns={[
            { title: "SKU", cell: ({ sku }) => <IdLink type="inventory" id={sku} /> },
            { title: "Supply", cell: (item) => <Supply {...item} /> },
            {
              title: "Available and reserved",
              as: "prose",
              cell: (item) => (
                <Meter
                  parts={[
                    [item.available / most, "teal"],
                    [item.reserved / most, "blue"],
                  ]}
                />
              ),
            },
            ...levelColumns,
            { title: "Locations", as: "number", cell: ({ locations }) => count(locations.length) },
          ]}
        />
      </Card>
    </Page>
  );
}

function units({ delta, quantity = 0 }: Movement): string {
  return delta === undefined ? count(quantity) : `${delta > 0 ? "+" : ""}${count(delta)}`;
}

const movementColumns: Column<Movement>[] = [
  { title: "Time", cell: ({ time }) => <When time={time} /> },
  { title: "Movement", cell: ({ type }) => words(type.replace("stock.", "")) },
  { title: "Location", cell: ({ location }) => location },
  {
    title: "Cause",
    as: "prose",
    cell: ({ order_id, reason }) => (order_id ? <IdLink type="order" id={order_id} /> : reason),
  },
  { title: "Units", as: "number", cell: units },
  { title: "On hand after", as: "number", cell: ({ on_hand }) => count(on_hand) },
  { title: "Reserved after", as: "number", cell: ({ reserved }) => count(reserved) },
];

// A movement gives the levels of one location, so each location is a plot of its own.
function LevelPlot({ sku, location }: { sku: string; location: string }): VNode {
  const path = url`/v1/stock/${sku}/movements?limit=${plottedMovements}`;
  const movements = useGet<List<Movement>>(path, 2 * pace.steady).data?.data ?? [];
  return (
    <Chart
      title={`Levels at ${location}`}
      shape="steps"
      height={160}
      rows={movements.filter((each) => each.location === location).reverse()}
      time={({ time }) => Date.parse(time)}
      format={count}
      lines={[
        { label: "on hand", color: "teal", value: ({ on_hand }) => on_hand },
        { label: "reserved", color: "blue", value: ({ reserved }) => reserved },
      ]}
    />
  );
}

function Sku({ item }: { item: StockItem }): VNode {
  const [{ location = item.locations[0]?.location ?? "default" }] = useQuery();
  const movements = useList<Movement>(url`/v1/stock/${item.sku}/movements`, pace.steady, 15);
  return (
    <>
      <Values
        as="figures"
        of={{
          "On hand": count(item.on_hand),
          Reserved: count(item.reserved),
          Available: count(item.available),
          Backordered: count(item.backordered),
          Shortfall: count(item.shortfall),
          ...(item.shipped_ahead > 0 && { "Shipped ahead": count(item.shipped_ahead) }),
        }}
      />
      <div class="split">
        <LevelPlot sku={item.sku} location={location} />
        <Card title="Locations">
          <Table
            label="Locations"
            rows={item.locations}
            empty="It is at no location."
            columns={[
              {
                title: "Location",
                as: "prose",
                cell: (row) => (
                  <a href={url`/console/stock/${item.sku}?location=${row.location}`}>
                    {row.location}
                  </a>
                ),
              },
              ...levelColumns,
            ]}
          />
        </Card>
      </div>
      <Card title="Movements" note="Newest first">
        <PagedTable
          label="Movements"
          list={movements}
          columns={movementColumns}
          empty="Nothing has moved."
        />
      </Card>
    </>
  );
}

export function SkuPage({ sku }: { sku: string }): VNode {
  const item = useGet<StockItem>(url`/v1/stock/${sku}`, pace.steady);
  return (
    <Page
      title={sku}
      parent={["Stock", "/console/stock"]}
      badges={item.data && <Supply {...item.data} />}
      tools={
        <a class="button" href={actorPage("inventory", sku)}>
          <Boxes size={14} /> Inspect its actor
        </a>
      }
    >
      <Loaded live={item}>{(data) => <Sku item={data} />}</Loaded>
    </Page>
  );
}
