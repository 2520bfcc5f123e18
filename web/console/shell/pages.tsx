import {
  Activity,
  BookOpen,
  Boxes,
  Braces,
  CircleParking,
  Compass,
  History,
  type LucideIcon,
  Package,
  ReceiptText,
  Scale,
  ScrollText,
  Table2,
  Webhook,
} from "lucide-preact";
import type { VNode } from "preact";
import { ActorPage } from "../pages/actors/actor";
import { ActorsPage } from "../pages/actors/actors";
import { OperatorLogPage, ParkedPage } from "../pages/actors/parked";
import { ApiPage } from "../pages/api/api";
import { EventsPage } from "../pages/events/events";
import { HistoryPage } from "../pages/history/history";
import { LedgerPage } from "../pages/ledger/ledger";
import { OrderPage } from "../pages/orders/order";
import { OrdersPage } from "../pages/orders/orders";
import { OverviewPage } from "../pages/overview/overview";
import { SkuPage, StockPage } from "../pages/stock/stock";
import { TablePage } from "../pages/tables/table";
import { TablesPage } from "../pages/tables/tables";
import { EndpointPage } from "../pages/webhooks/endpoint";
import { WebhooksPage } from "../pages/webhooks/webhooks";
import { Empty, Page } from "../parts/layout";

export interface Section {
  group: string;
  name: string;
  /** The segment after /console. */
  slug: string;
  icon: LucideIcon;
  /** Gets the segments after the slug. */
  show: (first?: string, second?: string) => VNode;
}

// prettier-ignore
export const sections: Section[] = [
  { group: "Watch", name: "Overview", slug: "", icon: Activity, show: () => <OverviewPage /> },
  { group: "Watch", name: "History", slug: "history", icon: History, show: () => <HistoryPage /> },
  { group: "Shop", name: "Orders", slug: "orders", icon: ReceiptText,
    show: (id) => (id ? <OrderPage id={id} /> : <OrdersPage />) },
  { group: "Shop", name: "Stock", slug: "stock", icon: Package,
    show: (sku) => (sku ? <SkuPage sku={sku} /> : <StockPage />) },
  { group: "Shop", name: "Ledger", slug: "ledger", icon: Scale, show: () => <LedgerPage /> },
  { group: "Data", name: "Webhooks", slug: "webhooks", icon: Webhook,
    show: (id) => (id ? <EndpointPage id={id} /> : <WebhooksPage />) },
  { group: "Data", name: "Tables", slug: "tables", icon: Table2,
    show: (name) => (name ? <TablePage name={name} /> : <TablesPage />) },
  { group: "Data", name: "Event catalogue", slug: "events", icon: BookOpen,
    show: () => <EventsPage /> },
  { group: "Data", name: "API reference", slug: "api", icon: Braces, show: () => <ApiPage /> },
  { group: "Debug", name: "Actors", slug: "actors", icon: Boxes,
    show: (kind, id) => (kind && id ? <ActorPage kind={kind} id={id} /> : <ActorsPage />) },
  { group: "Debug", name: "Parked reactions", slug: "parked", icon: CircleParking,
    show: () => <ParkedPage /> },
  { group: "Debug", name: "Operator log", slug: "log", icon: ScrollText,
    show: () => <OperatorLogPage /> },
];

export const hrefOf = ({ slug }: Section): string => (slug ? `/console/${slug}` : "/console");

export function NoSuchPage(): VNode {
  return (
    <Page title="No such page">
      <Empty icon={Compass}>
        Nothing lives at this address. Go to the <a href="/console">overview</a>.
      </Empty>
    </Page>
  );
}
