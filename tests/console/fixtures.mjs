import { expect, test as base } from "@playwright/test";
import axe from "axe-core";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import http from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { listen, startService } from "../interop/harness.mjs";

export { expect };

export async function startShop() {
  const folder = mkdtempSync(join(tmpdir(), "ordercast-"));
  const dataDir = join(folder, "data");
  const service = await startService(["--data-dir", dataDir, "--sandbox-payments"]);
  const { call } = service;
  return {
    ...service,
    dataDir,
    halt: service.stop,
    stock: (sku, delta, reason) =>
      call("POST", `/v1/stock/${encodeURIComponent(sku)}/adjustments`, { delta, reason }),
    place: (sku, more) =>
      call("POST", "/v1/orders", {
        customer_id: "c1",
        currency: "USD",
        lines: [{ sku, quantity: 1, unit_price: 1999 }],
        ...more,
      }),
    keys: (...args) =>
      execFileSync(process.env.ORDERCAST_BINARY, ["keys", ...args, "--data-dir", dataDir], {
        stdio: "pipe",
        encoding: "utf8",
      }).trim(),
    async stop() {
      await service.stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

export const test = base.extend({
  shop: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from it
    async ({}, use) => {
      const shop = await startShop();
      await use(shop);
      await shop.stop();
    },
    { scope: "worker" },
  ],

  // Every test also fails on an exception in the page, or on a breach of its security policy.
  page: async ({ page }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("console", (message) => {
      const isFault = message.type() === "error" && !message.text().startsWith("Failed to load");
      if (isFault) faults.push(message.text());
    });
    await use(page);
    expect(faults).toEqual([]);
  },

  open: ({ page, shop }, use) =>
    use((path, key = "admin") => page.goto(`${shop.url}/console${path}#key=${key}`)),

  // An endpoint that refuses every event until it is mended, and gives none a second try.
  receiver: async ({ shop }, use) => {
    const receiver = { isMended: false, reply: "closed for stocktaking", taken: [] };
    const server = http.createServer(async (request, response) => {
      let body = "";
      for await (const piece of request) body += piece;
      if (receiver.isMended) receiver.taken.push(JSON.parse(body).type);
      response.writeHead(receiver.isMended ? 200 : 500).end(receiver.reply);
    });
    const endpoint = await shop.call("POST", "/v1/webhook-endpoints", {
      url: `http://127.0.0.1:${await listen(server)}/hook?token=query-secret`,
      description: "Warehouse",
      headers: { authorization: "header-secret" },
      event_types: ["order.*"],
      retry_schedule_seconds: [],
    });
    await use(Object.assign(receiver, endpoint));
    await shop.call("DELETE", `/v1/webhook-endpoints/${endpoint.id}`);
    server.closeAllConnections();
    server.close();
  },
});

export const card = (page, name) => page.getByRole("region", { name, exact: true });

export async function confirm(page, name, within = page) {
  await within.getByRole("button", { name, exact: true }).click();
  await page.getByRole("dialog").getByRole("button", { name, exact: true }).click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
}

export const expectLoaded = (page) =>
  expect(page.getByRole("status", { name: "Loading" })).toHaveCount(0);

export async function expectAccessible(page) {
  await expectLoaded(page);
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator("html")).toHaveAttribute("data-theme", colorScheme);
    // Only colours differ between the themes.
    const only =
      colorScheme === "dark" ? { runOnly: ["color-contrast", "link-in-text-block"] } : {};
    const { violations } = await page.evaluate(
      (only) => window.axe.run({ ...only, preload: false, resultTypes: ["violations"] }),
      only,
    );
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`),
    );
    expect.soft(found, `${page.url()} in ${colorScheme}`).toEqual([]);
  }
}
