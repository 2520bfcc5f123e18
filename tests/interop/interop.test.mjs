// ordercast against the reference libraries for Standard Webhooks and CloudEvents, and Node's TLS.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { after, before, describe, it } from "node:test";
import { fileURLToPath } from "node:url";
import { CloudEvent, HTTP } from "cloudevents";
import pg from "pg";
import { Webhook } from "standardwebhooks";
import { eventually, listen, start, startService } from "./harness.mjs";

const folder = mkdtempSync(join(tmpdir(), "ordercast-"));
const inFolder = (name) => join(folder, name);

function certificate(name, ...options) {
  const [key, cert] = [inFolder(`${name}.key`), inFolder(`${name}.pem`)];
  const request = ["req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", `/CN=${name}`];
  execFileSync("openssl", [...request, "-keyout", key, "-out", cert, ...options], { stdio: "pipe" });
  return { key: readFileSync(key), cert: readFileSync(cert) };
}

describe("ordercast", () => {
  let service;
  const cleanUps = [];

  before(async () => {
    certificate("ca");
    const settings = ["--data-dir", inFolder("data"), "--webhook-ca-file", inFolder("ca.pem")];
    service = await startService([...settings, "--sandbox-payments"]);
    await service.call("POST", "/v1/stock/mug/adjustments", { delta: 100 });
  });

  after(async () => {
    for (const cleanUp of cleanUps) await cleanUp();
    await service.stop();
    rmSync(folder, { recursive: true });
  });

  async function subscribe(url, settings) {
    const endpoint = await service.call("POST", "/v1/webhook-endpoints", { url, ...settings });
    return { ...endpoint, path: `/v1/webhook-endpoints/${endpoint.id}` };
  }

  async function receiver(createServer) {
    const seen = { requests: [], connections: 0 };
    const server = createServer(async (request, response) => {
      seen.requests.push({ headers: request.headers, body: await text(request) });
      response.writeHead(204).end();
    });
    server.on("connection", () => seen.connections++);
    cleanUps.push(() => (server.close(), server.closeAllConnections()));
    return Object.assign(seen, { server, port: await listen(server) });
  }

  const place = () =>
    service.call("POST", "/v1/orders", {
      customer_id: "käufer 🙂",
      currency: "EUR",
      contact: { email: "a@example.com" },
      lines: [{ sku: "mug", quantity: 1, unit_price: 1250 }],
    });

  for (const [mode, settings] of Object.entries({ single: {}, batched: { batch_size: 10 } })) {
    it(`sends ${mode} events that both libraries accept, also during a rotation`, async () => {
      const { port, requests } = await receiver(http.createServer);
      const endpoint = await subscribe(`http://127.0.0.1:${port}/`, settings);
      const rotated = await service.call("POST", `${endpoint.path}/secret-rotations`, {});
      const order = await place();
      await service.call("POST", `/v1/orders/${order.id}/payments`, { provider: "sandbox" });
      await service.call("POST", `/v1/orders/${order.id}/shipments`, { tracking_number: "T" });

      const ofOrder = (event) => event.partitionkey === order.id;
      const events = await eventually(() => {
        const all = requests.flatMap((request) => HTTP.toEvent(request)).filter(ofOrder);
        return all.length === 7 && all;
      });
      for (const event of events) assert.ok(new CloudEvent({ ...event }, true).validate());
      assert.equal(events[0].data.customer_id, "käufer 🙂");
      for (const { body, headers } of requests) {
        for (const { secret } of [endpoint, rotated]) new Webhook(secret).verify(body, headers);
        assert.throws(() => new Webhook(endpoint.secret).verify(`${body} `, headers));
      }
    });
  }

  it("accepts an event that the libraries built and signed", async () => {
    const { secret } = await service.call("POST", "/v1/inbound-sources", { name: "warehouse" });
    const data = { sku: "tee é", quantity: 4 };
    const event = new CloudEvent({ type: "stock.received", source: "/dock", sequence: "1", data });
    const { headers, body } = HTTP.structured(event);
    const now = new Date();
    const response = await fetch(`${service.url}/v1/inbound/warehouse`, {
      method: "POST",
      body,
      headers: {
        ...headers,
        "webhook-id": event.id,
        "webhook-timestamp": String(Math.floor(now / 1000)),
        "webhook-signature": new Webhook(secret).sign(event.id, now, body),
      },
    });
    assert.equal(response.status, 200);
    assert.equal((await service.call("GET", "/v1/stock/tee%20%C3%A9")).on_hand, 4);
  });

  it("verifies the certificate and the host name, and keeps the connection", async () => {
    const forLocalhost = ["-addext", "subjectAltName=DNS:localhost"];
    const byCa = ["-CA", inFolder("ca.pem"), "-CAkey", inFolder("ca.key")];
    const serve = (identity) => receiver((handler) => https.createServer(identity, handler));
    const trusted = await serve(certificate("trusted", ...forLocalhost, ...byCa));
    const stranger = await serve(certificate("stranger", ...forLocalhost));
    const test = async (url) => {
      const endpoint = await subscribe(url, { event_types: ["order.expired"] });
      return service.call("POST", `${endpoint.path}/tests`);
    };

    const url = `https://localhost:${trusted.port}/`;
    for (let i = 0; i < 3; i++) assert.equal((await test(url)).delivered, true);
    assert.equal(trusted.connections, 1);
    trusted.server.closeAllConnections();
    assert.equal((await test(url)).delivered, true);
    assert.match((await test(`https://127.0.0.1:${trusted.port}/`)).error, /IP address mismatch/);
    assert.match((await test(`https://localhost:${stranger.port}/`)).error, /self-signed/);
    assert.equal(trusted.requests.length + stranger.requests.length, 4);
  });

  it("feeds the example consumer, which books a replayed event once", async () => {
    const host = encodeURIComponent(inFolder("data/postgres"));
    const options = "options=-c%20search_path%3Dpublic";
    const database = `postgresql://ordercast@${host}:5432/postgres?${options}`;
    const vacant = http.createServer();
    const port = await listen(vacant);
    vacant.close();
    const endpoint = await subscribe(`http://127.0.0.1:${port}/`, { event_types: ["payment.*"] });
    const example = new URL("../../docs/examples/consumer/consumer.mjs", import.meta.url);
    const variables = { DATABASE_URL: database, WEBHOOK_SECRET: endpoint.secret, PORT: port };
    const consumer = await start(process.execPath, [fileURLToPath(example)], variables, /listening/);
    cleanUps.push(consumer.stop);

    const orders = [await place(), await place()];
    for (const { id } of orders) {
      await service.call("POST", `/v1/orders/${id}/payments`, { provider: "manual" });
    }
    await service.call("POST", `/v1/orders/${orders[0].id}/cancellations`, {});
    const delivered = (count) => async () => {
      const { data } = await service.call("GET", `${endpoint.path}/attempts`);
      return data.filter((attempt) => attempt.status === 204).length === count;
    };
    await eventually(delivered(3));
    await service.call("POST", `${endpoint.path}/replays`, { since: orders[0].placed_at });
    await eventually(delivered(6));

    const db = new pg.Client(database);
    await db.connect();
    const { rows } = await db.query("SELECT * FROM public.revenue");
    await db.end();
    assert.deepEqual(rows, [{ currency: "EUR", amount: "1250" }]);
  });
});
