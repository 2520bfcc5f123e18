import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { after, before } from "node:test";
import { startService } from "../harness.mjs";

export const root = fileURLToPath(new URL("../../..", import.meta.url));

// A service for the tests of one suite, with its contract and a folder to work in. That folder is
// inside the project, so that programs in it find node_modules.
export function shopForSuite() {
  const data = mkdtempSync(join(tmpdir(), "ordercast-"));
  mkdirSync(join(root, "build"), { recursive: true });
  const shop = { folder: mkdtempSync(join(root, "build", "contract-")) };
  before(async () => {
    const args = ["--data-dir", join(data, "data"), "--sandbox-payments", "--log-level", "warning"];
    Object.assign(shop, await startService(args));
    shop.contract = await shop.call("GET", "/openapi.json");
  });
  after(async () => {
    await shop.stop();
    for (const folder of [data, shop.folder]) rmSync(folder, { recursive: true });
  });
  return shop;
}

export const operationsIn = (paths) => Object.values(paths).flatMap(Object.values);

// A copy in which an object may have only the fields that are described. The contract itself
// leaves replies open, so that they can gain fields.
export const closed = (contract) =>
  JSON.parse(JSON.stringify(contract), (_, value) =>
    value?.type === "object" && value.properties && !onlyNarrows(value)
      ? { additionalProperties: false, ...value }
      : value,
  );

const onlyNarrows = ({ properties, required }) =>
  !required && ("code" in properties || "error_code" in properties);
