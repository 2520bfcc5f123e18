import { card, expect, expectAccessible, test } from "./fixtures.mjs";

test("the API reference finds an operation and shows its contract", async ({ page, open }) => {
  await open("/api");
  const operations = page.getByRole("group", { name: "Operations" });
  await expect(operations).toContainText("Schema registry");
  await expect(card(page, "Place an order")).toContainText("Scope: orders");
  await expect(page.getByRole("row", { name: /^Idempotency-Key string/ })).toBeVisible();
  await expect(card(page, "Body").getByRole("row", { name: /^unit_price integer/ })).toBeVisible();
  await expect(card(page, "Body")).toContainText('"reference": "A-1001"');
  await expect(card(page, "Reply 201")).toContainText("One of unpaid, pending, authorized");
  await expect(page.getByRole("row", { name: /^409 out_of_stock Too few units/ })).toBeVisible();
  await expectAccessible(page);

  const filter = page.getByRole("searchbox", { name: "Filter operations" });
  await filter.fill("get EVENTS_removed");
  await expect(operations.getByRole("button")).toHaveText(["GET List events", "GET Stream events"]);
  await filter.fill("/adjustments");
  await expect(card(page, "Body").getByRole("heading", { level: 3 })).toHaveText([
    "Either",
    "Or",
    "Example",
  ]);
  await filter.fill("teapot");
  await expect(page.getByText("No operation matches.")).toBeVisible();
  await filter.clear();

  await operations.getByRole("button", { name: "List an order's events" }).click();
  await page.reload();
  await expect(card(page, "Reply 200")).toContainText("earlier_events_removed");
  await page.getByRole("link", { name: "OpenAPI document" }).click();
  await expect(page).toHaveURL(/\/openapi\.json$/);
});
