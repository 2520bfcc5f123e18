import { start } from "../interop/harness.mjs";
import { card, confirm, expect, expectAccessible, expectLoaded, test } from "./fixtures.mjs";

test("under the demo, every page has something to show and is accessible", async ({ page }) => {
  test.slow();
  const demo = await start(
    process.env.ORDERCAST_BINARY,
    ["demo", "--listen", "127.0.0.1:0"],
    {},
    /^.*dead letter.*?#key=\w+\n/s,
  );
  const linkAfter = (news) => demo.match[0].match(new RegExp(`${news}.*?(http\\S+)`, "s"))[1];
  const follow = (name, within = page.getByRole("navigation")) =>
    within.getByRole("link", { name }).first().click();
  const shows = async (name, text) => {
    await expect(card(page, name)).toContainText(text);
    await expectAccessible(page);
  };
  try {
    await page.goto(linkAfter("card was declined"));
    await shows("Waterfall", "payment.declined");
    await expect(card(page, "Waiting for")).toContainText("declined");
    await follow("Inspect its actor", page);
    await shows("State", "A-1001");
    await follow("Actors");
    await shows("Running", "journal");
    await follow("Orders");
    await shows("Latest orders", "Shipped");
    await follow("Stock");
    await shows("SKUs", "kettle");
    await follow("kettle", page);
    await shows("Locations", "south");
    await follow("Ledger");
    await shows("EUR accounts", "Balanced");
    await follow("Tables");
    await shows("Wide tables", "service_telemetry");
    await follow("telemetry_by_device_day", page);
    await shows("Rows", "metric.rpm");
    await follow("Parked reactions");
    await shows("Waiting for a decision", "No reaction");
    await follow("Operator log");
    await shows("Actions", "Nobody");

    await follow("Overview");
    await expect(card(page, "Wiring").getByRole("link", { name: /SMS gateway/ })).toBeVisible();
    await expect(card(page, "Orders")).toContainText(/[1-9][\d.]*\/s/);
    await shows("Needs attention", "Alarm: dead letter");
    await page.getByRole("button", { name: "Messages" }).click();
    await shows("Wiring", "committer");
    await page.getByRole("button", { name: "Lists" }).click();
    await shows("Wiring", "reserve_stock");
    // The page reads the history once, and the first sample may not be recorded yet.
    await expect(async () => {
      await follow("Overview");
      await follow("History");
      await expectLoaded(page);
      await expect(card(page, "Order latency")).toContainText(/\d\s[µm]?s/, { timeout: 2000 });
      await expect(card(page, "Alarms")).toContainText("Raised", { timeout: 2000 });
    }).toPass();
    await shows("Busiest and most troubled", "kettle");

    await follow("Webhooks");
    await shows("Endpoints", "Has dead letters");
    await page.goto(linkAfter("dead letter"));
    await shows("Dead letters", "order.paid");
    await confirm(page, "Replay");
    await expect(page.getByText("Healthy")).toBeVisible();
  } finally {
    await demo.stop();
  }
});
