import { join } from "node:path";
import pg from "pg";
import { card, confirm, expect, expectAccessible, test } from "./fixtures.mjs";

test("two clicks find why an order is stuck, and its dead letter is replayed", async ({
  page,
  shop,
  open,
  receiver,
}) => {
  await shop.stock("lamp", 5);
  const order = await shop.place("lamp", { reference: "A-77" });
  await open("");
  await page.getByRole("combobox", { name: "Search" }).click();
  await page.keyboard.type("A-77");
  await expect(page.getByRole("option")).toContainText(order.id);
  await expectAccessible(page);
  await page.getByRole("option").click();

  const waits = card(page, "Waiting for");
  await expect(waits).toContainText("It is stuck");
  await expect(waits).toContainText("order.placed has not reached");
  await expect(
    card(page, "Waterfall").getByRole("button", { name: /stock\.reserved lamp/ }),
  ).toBeVisible();
  await expect(card(page, "Waterfall").locator(".failure")).toContainText("500");

  await waits.getByRole("link", { name: "Open the webhook endpoint" }).first().click();
  await expect(card(page, "Attempts")).toContainText("closed for stocktaking");
  receiver.isMended = true;
  await confirm(page, "Replay", card(page, "Dead letters"));
  await expect.poll(() => receiver.taken).toEqual(["order.placed", "order.confirmed"]);
  await expect(page.getByText("Healthy")).toBeVisible();
  await page.goBack();
  await expect(waits).toContainText("It is waiting");
  await expect(waits).not.toContainText("It is stuck");
});

test("a paused actor is stepped one message at a time, and the log says by whom", async ({
  page,
  shop,
  open,
}) => {
  await shop.stock("vase", 10);
  await open(
    "/actors/inventory/vase",
    shop.keys("create", "--name", "night shift", "--scope", "admin"),
  );
  await page.getByRole("button", { name: "Pause" }).click();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Cancel" }).click();
  expect((await shop.call("GET", "/v1/actors/inventory/vase")).paused_until).toBeNull();

  await confirm(page, "Trace");
  await confirm(page, "Pause");
  const held = card(page, "Held messages").locator("tbody tr");
  const first = shop.stock("vase", 1);
  await expect(held).toHaveCount(1);
  const second = shop.stock("vase", 100);
  await expect(held).toHaveCount(2);

  await confirm(page, "Step");
  expect((await first).on_hand).toBe(11);
  await expect(held).toHaveCount(1);
  await expect(card(page, "State")).toContainText("on_hand 11");
  await card(page, "Messages").getByText("AdjustStock").first().click();
  await expect(card(page, "Messages")).toContainText("stock.adjusted");
  await expectAccessible(page);
  expect((await shop.call("GET", "/v1/stock/vase")).on_hand).toBe(11);

  await confirm(page, "Resume");
  expect((await second).on_hand).toBe(111);
  await page.getByRole("link", { name: "Operator log" }).click();
  await expect(page.getByRole("row", { name: /night shift Step .*vase/ })).toBeVisible();
});

test("a stopped aggregate shows an earlier version and what changed there", async ({
  page,
  shop,
  open,
}) => {
  for (const delta of [7, 20, 300]) await shop.stock("bowl", delta);
  await open("/actors/inventory/bowl");
  await confirm(page, "Stop");
  await open("/actors?kind=inventory&search=bow");
  await expect(page.getByText("No actor matches")).toBeVisible();
  await page.getByLabel("Stopped ones too").check();
  await page.getByRole("link", { name: "bowl" }).click();
  await page.getByRole("button", { name: "Earlier version" }).click();
  await page.reload();
  await expect(card(page, "State").getByRole("deletion")).toHaveText("7");
  await expect(card(page, "State").getByRole("insertion")).toHaveText("27");
  await expectAccessible(page);
});

test("a parked reaction is retried after the repair, and another discarded", async ({
  page,
  shop,
  open,
}) => {
  await shop.stock("jug", 5);
  await shop.call("POST", "/v1/actors/inventory/jug/actions", { action: "stop", confirm: true });
  const database = new pg.Client({
    host: join(shop.dataDir, "postgres"),
    user: "ordercast",
    database: "postgres",
  });
  await database.connect();
  const { rows } = await database.query(
    "SELECT state FROM ordercast.inventory_items WHERE id = 'jug'",
  );
  const store = (state) =>
    database.query("UPDATE ordercast.inventory_items SET state = $1 WHERE id = 'jug'", [state]);
  await store("{}");
  for (let order = 0; order < 2; ++order)
    await expect(shop.place("jug")).rejects.toThrow("reaction_parked");

  await open("/parked");
  const parked = page.getByRole("row", { name: /reserve_stock:jug/ });
  await parked.getByRole("link").first().click();
  await expect(page.getByText("Its stored state is damaged")).toBeVisible();
  await expectAccessible(page);
  await page.goBack();
  await parked.getByRole("button", { name: "Retry" }).first().click();
  await page.getByRole("dialog").getByRole("button", { name: "Retry" }).click();
  await expect(page.getByRole("dialog").getByRole("alert")).toBeVisible();
  await page.keyboard.press("Escape");

  await store(rows[0].state);
  await database.end();
  await confirm(page, "Retry", parked.first());
  await expect(parked).toHaveCount(1);
  await confirm(page, "Discard", parked);
  await expect(page.getByText("No reaction is parked.")).toBeVisible();
  expect((await shop.call("GET", "/v1/stock/jug")).reserved).toBe(1);
});

test("a table's query keeps every digit, and says what is wrong with a key", async ({
  page,
  shop,
  open,
}) => {
  await shop.call("PUT", "/v1/tables/meters", {
    columns: { meter: "bigint", at: "timestamp", pulses: "bigint" },
    partition_key: ["meter"],
    clustering: [{ column: "at", order: "asc" }],
  });
  const row = (day, pulses) =>
    `{"meter": 9007199254740993, "at": "2020-01-0${day}T12:00:00Z", "pulses": ${pulses}}`;
  await fetch(`${shop.url}/v1/tables/meters/rows`, {
    method: "POST",
    headers: { authorization: "Bearer admin" },
    body: `{"rows": [${row(1, 5)}, ${row(3, "9007199254740995")}]}`,
  });
  await open("/tables/meters");
  await expect(card(page, "Hot partitions")).toContainText("9007199254740993");
  await expect(page.getByRole("img", { name: "A plot of pulses" })).toBeVisible();
  await page.getByLabel("at from").fill("2020-01-02T12:00");
  await page.getByRole("button", { name: "Query" }).click();
  await expect(card(page, "Rows").locator("tbody tr")).toHaveText([/9007199254740995$/]);
  await page.getByLabel("meter", { exact: true }).fill("seven");
  await page.getByRole("button", { name: "Query" }).click();
  await expect(card(page, "Rows")).toContainText(/meter must be/);
});

test("the ledger shows each currency with its own decimals", async ({ page, shop, open }) => {
  await shop.stock("rug", 5);
  for (const currency of ["JPY", "HUF", "IQD"]) {
    const { id } = await shop.place("rug", { currency });
    await shop.call("POST", `/v1/orders/${id}/payments`, { provider: "manual" });
  }
  await expect
    .poll(async () => (await shop.call("GET", "/v1/ledger/entries?currency=IQD")).data)
    .toHaveLength(1);
  await open("/ledger");
  await expect(card(page, "JPY accounts")).toContainText("1,999 JPY");
  await expect(card(page, "HUF accounts")).toContainText("19.99 HUF");
  await expect(card(page, "IQD accounts")).toContainText("1.999 IQD");
  await expect(card(page, "IQD accounts")).toContainText("Balanced");
});

test("the catalogue gives an event's fields and an example", async ({ page, open }) => {
  await open("/events");
  await page.getByRole("button", { name: "order.shipped" }).click();
  await expect(page.getByRole("row", { name: /^tracking_number optional string/ })).toBeVisible();
  await expect(page.getByRole("row", { name: /^line_id integer/ })).toBeVisible();
  await expect(card(page, "Example")).toContainText('type "order.shipped"');
  await expectAccessible(page);
});
