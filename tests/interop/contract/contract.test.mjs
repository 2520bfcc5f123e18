// /openapi.json against itself, against the source, and as the source of a client.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { promisify } from "node:util";
import Ajv from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import { closed, operationsIn, root, shopForSuite } from "./shop.mjs";

// Every object in a document, with its JSON pointer.
function* objectsIn(value, pointer = "") {
  if (typeof value !== "object" || value === null) return;
  yield [value, pointer];
  for (const [name, member] of Object.entries(value)) {
    yield* objectsIn(member, `${pointer}/${encodeURIComponent(name.replaceAll("/", "~1"))}`);
  }
}

function checkerFor(contract) {
  const ajv = addFormats(new Ajv({ strict: false, inlineRefs: false, code: { optimize: false } }));
  ajv.addSchema(closed(contract), "contract", undefined, false);
  return (pointer, value) => {
    const isValid = ajv.validate(`contract#${pointer}`, value);
    assert.ok(isValid, `${decodeURIComponent(pointer)}: ${ajv.errorsText()}`);
  };
}

const source = () =>
  ["web", "actors", "persistence"]
    .flatMap((room) => filesUnder(join(root, room)))
    .filter((file) => /\.[ch]pp$/.test(file))
    .map((file) => readFileSync(file, "utf8"))
    .join("");

const filesUnder = (folder) =>
  readdirSync(folder, { recursive: true }).map((name) => join(folder, name));

describe("the contract", () => {
  const shop = shopForSuite();

  it("needs no key, and names each operation once", async () => {
    const { openapi, paths } = await (await fetch(`${shop.url}/openapi.json`)).json();
    assert.equal(openapi, "3.1.0");
    const names = operationsIn(paths).map(({ operationId }) => operationId);
    assert.ok(names.length > 100);
    assert.equal(new Set(names).size, names.length);
  });

  it("has an example of every body and reply, and each fits its schema", () => {
    const check = checkerFor(shop.contract);
    const { examples } = shop.contract.components;
    for (const [object, pointer] of objectsIn(shop.contract)) {
      if (/\/content\/[^/]+$/.test(pointer)) {
        const codes = Object.keys(object.examples ?? {});
        const values = codes.length > 0 ? codes.map((c) => examples[c].value) : [object.example];
        for (const value of values) {
          assert.notEqual(value, undefined, pointer);
          check(`${pointer}/schema`, value);
        }
      } else if (object.in && "example" in object) {
        check(`${pointer}/schema`, object.example);
      } else if (Array.isArray(object.examples)) {
        check(pointer, object.examples[0]);
      }
    }
  });

  it("has the error codes of the source, under their statuses, and no others", () => {
    const text = source();
    const described = new Map(
      Object.entries(shop.contract.components.examples).map(([code, { value }]) => [code, value]),
    );
    const found = (pattern, within = text) => [...within.matchAll(pattern)].map((m) => m.slice(1));
    const inSource = new Map([
      ...found(/(?:Problem\(|return \{)\s*([45]\d\d),\s*"([a-z_]+)",/g).map((m) => m.reverse()),
      ...found(/(?:TableConflict|DebugRefusal)\(\s*"(\w+)"/g).map(([code]) => [code, "409"]),
      ...found(/answer_to_failure\(\s*payment, "(\w+)"/g).map(([code]) => [code, "402"]),
      ...found(/problem\.status, "(\w+)", /g).map(([code]) => [code, "422"]),
      ...found(/= ((4\d\d)\d\d),/g, text.match(/enum class ErrorCode \{[^}]+/)[0]),
    ]);
    for (const [code, status] of inSource) {
      assert.ok(described.has(code), `${code} is not in web/openapi`);
      assert.equal(String(described.get(code).status ?? code.slice(0, 3)), status, code);
    }
    // The rest are the business rules' refusals, and statuses that the registry passes on as codes.
    for (const code of described.keys()) {
      const isKnown = inSource.has(code) || text.includes(`Refusal::${code}:`) || code.length === 3;
      assert.ok(isKnown, `${code} is not in the source`);
    }
    // No operation has a wrong method, and only an inbound event's reason can be a wrong amount.
    const used = JSON.stringify(shop.contract.components.responses);
    const unused = [...described.keys()].filter((code) => !used.includes(`/examples/${code}"`));
    assert.deepEqual(unused, ["amount_mismatch", "method_not_allowed"]);
  });

  it("gives a client with which the example checkout compiles and runs", async () => {
    const env = { ...process.env, ORDERCAST_URL: shop.url, ORDERCAST_API_KEY: "admin" };
    const run = (command, ...args) => promisify(execFile)(command, args, { cwd: shop.folder, env });
    const tool = (name) => join(root, "node_modules", ".bin", name);
    const example = join(root, "docs/examples/checkout/checkout.mts");
    copyFileSync(example, join(shop.folder, "checkout.mts"));
    writeFileSync(
      join(shop.folder, "mistakes.mts"),
      `import createClient from "openapi-fetch";
       import type { paths } from "./ordercast.js";
       const api = createClient<paths>();
       const params = { path: { id: "1" } };
       // @ts-expect-error: no such provider
       const { data, error } = await api.POST("/v1/orders/{id}/payments", { params, body: { provider: "cash" } });
       const read = await api.GET("/v1/orders/{id}", { params });
       // @ts-expect-error: no such status
       read.data?.status === "lost";
       // @ts-expect-error: not an error of this route
       read.error?.code === "out_of_stock";`,
    );
    await run(tool("openapi-typescript"), `${shop.url}/openapi.json`, "--output", "ordercast.d.ts");
    const flags = ["--strict", "--skipLibCheck", "--module", "nodenext", "--types", "node"];
    await run(tool("tsc"), ...flags, "--noEmit", "--ignoreConfig", "checkout.mts", "mistakes.mts");
    const { stdout } = await run(process.execPath, "checkout.mts");
    assert.deepEqual(stdout.trim().split("\n"), [
      "Too few of mug are left for 11.",
      "Captured 3998 USD.",
      "The order is shipped and paid; 8 are left.",
    ]);
  });

  it("describes a declined payment", async () => {
    await shop.call("POST", "/v1/stock/pot/adjustments", { delta: 1 });
    const lines = [{ sku: "pot", quantity: 1, unit_price: 500 }];
    const order = await shop.call("POST", "/v1/orders", {
      customer_id: "c",
      currency: "USD",
      lines,
    });
    const response = await fetch(`${shop.url}/v1/orders/${order.id}/payments`, {
      method: "POST",
      headers: { authorization: "Bearer admin" },
      body: JSON.stringify({ provider: "sandbox", payment_method: "declined" }),
    });
    const { $ref } = shop.contract.paths["/v1/orders/{id}/payments"].post.responses[402];
    const schema = `${$ref.slice(1)}/content/application~1problem%2Bjson/schema`;
    checkerFor(shop.contract)(schema, await response.json());
  });

  it("describes what the event stream sends", async () => {
    await shop.call("POST", "/v1/stock/pan/adjustments", { delta: 1 });
    const headers = { authorization: "Bearer admin" };
    const response = await fetch(`${shop.url}/v1/events/stream`, { headers });
    assert.equal(response.headers.get("content-type"), "text/event-stream");
    let text = "";
    for await (const piece of response.body.pipeThrough(new TextDecoderStream())) {
      if (/^data: .*\n/m.test((text += piece))) break;
    }
    const [, id, data] = text.match(/^id: (.*)\ndata: (.*)/m);
    checkerFor(shop.contract)("/components/schemas/Event", JSON.parse(data));
    assert.equal(id, JSON.parse(data).sequence);
  });

  it("lists the methods of a path that is asked with another", async () => {
    const response = await fetch(`${shop.url}/v1/orders`, { method: "DELETE" });
    assert.deepEqual([response.status, response.headers.get("allow")], [405, "GET, POST"]);
  });
});
