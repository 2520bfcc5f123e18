import { card, expect, expectAccessible, test } from "./fixtures.mjs";

test("a deep link asks for a key, refuses a wrong one, and then shows its page", async ({
  page,
  shop,
}) => {
  await page.goto(`${shop.url}/console/ledger`);
  await page.getByLabel("API key").fill("oc_wrong");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("unknown or has been revoked");
  await expectAccessible(page);
  await page.getByLabel("API key").fill(" admin ");
  await page.getByLabel("Stay signed in").check();
  await page.getByRole("button", { name: "Sign in" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Ledger");

  const other = await page.context().newPage();
  await other.goto(shop.url);
  await other.getByRole("button", { name: "Sign out" }).click();
  await other.reload();
  await expect(other.getByLabel("API key")).toBeVisible();
});

test("a link's key leaves the address at once, and stops working when revoked", async ({
  page,
  shop,
  open,
}) => {
  await open("/stock", shop.keys("create", "--name", "visitor"));
  expect(page.url()).toBe(`${shop.url}/console/stock`);
  await expect(page.getByRole("banner")).toContainText("visitor");
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
  shop.keys("revoke", shop.keys("list").match(/^(\S+) .* visitor$/m)[1]);
  await expect(page.getByRole("alert")).toContainText("revoked");
});

test("a read key sees no contact details and can change nothing", async ({ page, shop, open }) => {
  await shop.stock("clock", 1);
  const { id } = await shop.place("clock", {
    contact: { email: "buyer@example.com" },
    shipping_address: { city: "Leeds" },
  });
  await open(`/orders/${id}`);
  await expect(card(page, "Details")).toContainText("buyer@example.com");

  await open(`/orders/${id}`, shop.keys("create", "--scope", "read"));
  await expect(card(page, "Details")).toContainText("Hidden from a read key");
  await expect(card(page, "Waterfall")).toContainText("order.confirmed");
  for (const step of await card(page, "Waterfall").locator(".step").all()) await step.click();
  expect(await page.content()).not.toMatch(/buyer@|Leeds/);
  await page.getByRole("link", { name: "Inspect its actor" }).click();
  await expect(page.getByRole("button", { name: "Pause" })).toBeDisabled();
  expect(await page.content()).not.toMatch(/buyer@|Leeds/);
});

test("an endpoint's secrets are on no page", async ({ page, shop, open, receiver }) => {
  await shop.stock("key-ring", 1);
  const { id } = await shop.place("key-ring");
  for (const [path, sign] of [
    [`/orders/${id}`, "has not reached"],
    [`/webhooks/${receiver.id}`, "closed for stocktaking"],
    ["/webhooks", "/hook"],
    ["", "Alarm: dead letter"],
  ]) {
    await open(path);
    await expect(page.getByRole("main")).toContainText(sign);
    expect(await page.content()).not.toMatch(/whsec_|query-secret|header-secret/);
  }
});

test("markup in users' text stays text", async ({ page, shop, open, receiver }) => {
  const text = `<b id="planted">a/b?c#d%2F&e+'é'</b>`;
  receiver.reply = text;
  await shop.call("PATCH", `/v1/webhook-endpoints/${receiver.id}`, { description: text });
  await shop.stock(text, 2, text);
  const { id } = await shop.place(text, {
    reference: text,
    customer_id: text,
    metadata: { [text]: text },
  });
  const showsText = async (name) => {
    await expect(card(page, name)).toContainText(text.slice(0, 20));
    await expect(page.locator("#planted")).toHaveCount(0);
  };
  await open("");
  await showsText("Wiring");
  await open(`/webhooks/${receiver.id}`);
  await showsText("Attempts");
  await open(`/orders/${id}`);
  await showsText("Waterfall");
  await showsText("Details");
  await card(page, "Lines").getByRole("link").click();
  await page.reload();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(text);
  await showsText("Movements");
  await page.getByRole("link", { name: "Inspect its actor" }).click();
  await showsText("State");
});

test("the page is served under a policy that allows only its own files", async ({ shop }) => {
  const { headers } = await fetch(`${shop.url}/console/actors/inventory/mug`);
  const policy = headers.get("content-security-policy");
  expect(policy).toMatch(/default-src 'none'.*frame-ancestors 'none'/);
  expect(policy).not.toMatch(/unsafe|\*|data:/);
  expect(headers.get("x-content-type-options")).toBe("nosniff");

  const script = `${shop.url}/console/assets/main.js`;
  const first = await fetch(script);
  await first.text();
  const again = await fetch(script, { headers: { "if-none-match": first.headers.get("etag") } });
  expect(again.status).toBe(304);
  expect((await fetch(`${shop.url}/console/assets/other.js`)).status).toBe(404);
});
