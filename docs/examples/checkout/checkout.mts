// Stocks an item, then places, pays and ships an order for it, through a generated client.
//
//   npm install openapi-fetch openapi-typescript typescript@5 @types/node
//   npx openapi-typescript http://localhost:8420/openapi.json --output ordercast.d.ts
//   npx tsc --strict --skipLibCheck --module nodenext --types node --noEmit checkout.mts
//   ORDERCAST_URL=http://localhost:8420 ORDERCAST_API_KEY=... node checkout.mts
import { randomUUID } from "node:crypto";
import createClient from "openapi-fetch";
import type { components, paths } from "./ordercast.js";

type Schemas = components["schemas"];

const api = createClient<paths>({
  baseUrl: process.env.ORDERCAST_URL,
  headers: { authorization: `Bearer ${process.env.ORDERCAST_API_KEY}` },
});

function orThrow<Data>({ data, error }: { data?: Data; error?: Schemas["Problem"] }): Data {
  if (data === undefined) throw new Error(`${error?.code}: ${error?.detail}`);
  return data;
}

/** The cart's id is the idempotency key, so sending a cart twice places one order. */
async function place(cartId: string, quantity: number): Promise<Schemas["Order"] | undefined> {
  const reply = await api.POST("/v1/orders", {
    params: { header: { "Idempotency-Key": cartId } },
    body: {
      customer_id: "c1",
      currency: "USD",
      lines: [{ sku: "mug", quantity, unit_price: 1999 }],
    },
  });
  if (reply.error?.code !== "out_of_stock") return orThrow(reply);
  console.log(`Too few of ${reply.error.sku} are left for ${quantity}.`);
}

const mug = { path: { sku: "mug" } };
const before = orThrow(
  await api.POST("/v1/stock/{sku}/adjustments", {
    params: mug,
    body: { delta: 10, reason: "received" },
  }),
);

await place(randomUUID(), before.available + 1);
const placed = await place(randomUUID(), 2);
if (placed) {
  const params = { path: { id: placed.id } };
  const payment = orThrow(
    await api.POST("/v1/orders/{id}/payments", { params, body: { provider: "manual" } }),
  );
  console.log(`Captured ${payment.captured} ${payment.currency}.`);

  orThrow(await api.POST("/v1/orders/{id}/shipments", { params, body: { carrier: "DHL" } }));

  const order = orThrow(await api.GET("/v1/orders/{id}", { params }));
  const stock = orThrow(await api.GET("/v1/stock/{sku}", { params: mug }));
  console.log(
    `The order is ${order.status} and ${order.payment_status}; ${stock.on_hand} are left.`,
  );
}
