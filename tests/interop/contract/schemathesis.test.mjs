// Schemathesis against the service. CONTRACT_SECONDS makes the run that long, from CONTRACT_SEED.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import http from "node:http";
import { join } from "node:path";
import { describe, it } from "node:test";
import { listen } from "../harness.mjs";
import { closed, operationsIn, root, shopForSuite } from "./shop.mjs";

const here = join(root, "tests/interop/contract");
const { CONTRACT_SECONDS: seconds, CONTRACT_SEED: seed = "20270102" } = process.env;

// To succeed, these need Stripe, a provider's mishap or a damaged row. The stream has no end.
const neverSucceeding = [
  "discardParkedReaction",
  "dismissPaymentMishap",
  "getClientSecret",
  "retryParkedReaction",
  "streamEvents",
  "takeStripeWebhook",
];

describe("Schemathesis", () => {
  const shop = shopForSuite();

  it("finds no fault, and has every operation succeed with its example", async (test) => {
    const receiver = http.createServer((request, response) => {
      request.resume();
      response.writeHead(request.url === "/refuse" ? 500 : 204).end();
    });
    const receiverUrl = `http://127.0.0.1:${await listen(receiver)}/`;
    test.after(() => (receiver.closeAllConnections(), receiver.close()));

    // Each field's own example would cost a request, beside the one for the whole body.
    const contract = JSON.stringify(closed(shop.contract), (name, value) =>
      name === "examples" && Array.isArray(value) ? undefined : value,
    );
    writeFileSync(join(shop.folder, "openapi.json"), contract);
    const extent = seconds
      ? ["--max-time", seconds]
      : ["--phases", "examples,fuzzing", "--max-examples", "8"];
    const run = spawn(
      join(root, "build/tools/python/bin/schemathesis"),
      ["--config-file", join(here, "schemathesis.toml"), "run", "openapi.json"]
        .concat(["--url", shop.url, "--seed", seed])
        .concat(extent),
      {
        cwd: shop.folder,
        stdio: ["ignore", "inherit", "inherit"],
        env: {
          ...process.env,
          PYTHONPATH: here,
          PYTHONPYCACHEPREFIX: join(root, "build/tools/python/cache"),
          ORDERCAST_URL: shop.url,
          RECEIVER_URL: receiverUrl,
        },
      },
    );
    const [exitCode] = await once(run, "exit");

    const succeeded = readFileSync(join(shop.folder, "succeeded.txt"), "utf8").split("\n");
    const names = operationsIn(shop.contract.paths).map(({ operationId }) => operationId);
    assert.deepEqual(names.filter((name) => !succeeded.includes(name)).sort(), neverSucceeding);
    assert.equal(exitCode, 0);
  });
});
