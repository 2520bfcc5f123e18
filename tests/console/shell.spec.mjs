import { eventually, startService } from "../interop/harness.mjs";
import { card, expect, expectAccessible, startShop, test } from "./fixtures.mjs";

test("an empty shop says so, and a lost service is shown until it is back", async ({ page }) => {
  const shop = await startShop();
  let again;
  try {
    await page.goto(`${shop.url}/console/stock#key=admin`);
    await expect(page.getByText("Nothing is stocked yet")).toBeVisible();
    await shop.stock("mug", 3);
    await expect(card(page, "SKUs")).toContainText("mug");

    await shop.halt();
    await expect(page.getByRole("alert")).toContainText("The service does not answer");
    await expect(card(page, "SKUs")).toContainText("mug");
    await expectAccessible(page);

    again = await startService(["--data-dir", shop.dataDir], new URL(shop.url).host);
    await again.call("POST", "/v1/stock/pan/adjustments", { delta: 1 });
    await expect(card(page, "SKUs")).toContainText("pan");
    await expect(page.getByRole("alert")).toHaveCount(0);
  } finally {
    await again?.stop();
    await shop.stop();
  }
});

test("a hidden tab asks for nothing, and catches up when it is shown", async ({ page, open }) => {
  await page.clock.install();
  await open("");
  await expect(card(page, "Wiring")).toContainText("journal");
  const setHidden = (value) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      window.asked = [];
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  await page.evaluate(() => {
    const { fetch } = window;
    window.asked = [];
    window.fetch = (path, options) => (window.asked.push(path), fetch(path, options));
  });
  const polls = () =>
    page.evaluate(() => window.asked.filter((path) => /overview|topology/.test(path)));
  await expect.poll(polls).not.toEqual([]);
  await setHidden(true);
  await page.clock.runFor(60_000);
  expect(await polls()).toEqual([]);
  await setHidden(false);
  expect(await polls()).toContain("/v1/topology");
});

test("the keyboard alone reaches an order's step", async ({ page, shop, open }) => {
  await shop.stock("pen", 1);
  const { id } = await shop.place("pen");
  await open("/parked");
  await page.keyboard.press("/");
  await page.keyboard.insertText(id);
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(new RegExp(id));
  const step = card(page, "Waterfall").getByRole("button", { name: /stock\.reserved/ });
  await expect(step).toBeVisible();
  await eventually(async () => {
    await page.keyboard.press("Tab");
    return step.evaluate((element) => element === document.activeElement);
  });
  await page.keyboard.press("Enter");
  await expect(page.getByRole("link", { name: "See what it changed" })).toBeVisible();
});

test("the chosen theme outlasts a reload, and a wrong address says so", async ({ page, open }) => {
  await open("/nowhere");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("No such page");
  await page.getByRole("button", { name: "Use the dark theme" }).click();
  await open("/stock/never-stocked");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await expect(page.getByRole("main")).toContainText("no such SKU");
});
