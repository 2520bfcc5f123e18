// ordercast's registry against Confluent's own client.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import confluent from "@confluentinc/schemaregistry";
import { startService } from "./harness.mjs";

const { Compatibility, JsonDeserializer, JsonSerializer, SchemaRegistryClient, SerdeType } =
  confluent;

const parcel = (properties) => ({
  schemaType: "JSON",
  schema: JSON.stringify({ type: "object", properties }),
});
const first = parcel({ grams: { type: "integer" } });
const wider = parcel({ grams: { type: "number" }, carrier: { type: "string" } });
const broken = parcel({ grams: { type: "string" } });

describe("Confluent's client", () => {
  const folder = mkdtempSync(join(tmpdir(), "ordercast-"));
  let service;

  // A new one has nothing cached, so every answer is the registry's.
  const client = () =>
    new SchemaRegistryClient({
      baseURLs: [`${service.url}/registry`],
      basicAuthCredentials: { credentialsSource: "USER_INFO", userInfo: "anyone:admin" },
      createAxiosDefaults: { proxy: false },
    });

  before(async () => {
    service = await startService(["--data-dir", join(folder, "data")]);
  });

  after(async () => {
    await service.stop();
    rmSync(folder, { recursive: true });
  });

  it("registers, looks up and checks a schema", async () => {
    const subject = "parcels-value";
    const id = await client().register(subject, first);
    assert.equal(await client().getId(subject, first), id);
    assert.equal(await client().getVersion(subject, first), 1);
    assert.equal((await client().getBySubjectAndId(subject, id)).schema, first.schema);
    assert.ok((await client().getAllSubjects()).includes("order.placed"));

    assert.equal(await client().testSubjectCompatibility(subject, wider), true);
    assert.equal(await client().testCompatibility(subject, 1, broken), false);
    await assert.rejects(client().register(subject, broken), { status: 409, errorCode: 40901 });

    await client().updateCompatibility(subject, Compatibility.NONE);
    assert.equal(await client().getCompatibility(subject), "NONE");
    await client().register(subject, broken);
    assert.equal((await client().getLatestSchemaMetadata(subject)).version, 2);
    assert.deepEqual(await client().deleteSubject(subject), [1, 2]);
  });

  it("serializes and validates messages with a registered schema", async () => {
    await client().register("weights-value", first);
    const settings = { useLatestVersion: true, validate: true };
    const serializer = new JsonSerializer(client(), SerdeType.VALUE, settings);
    const bytes = await serializer.serialize("weights", { grams: 5 });
    const deserializer = new JsonDeserializer(client(), SerdeType.VALUE, { validate: true });
    assert.deepEqual(await deserializer.deserialize("weights", bytes), { grams: 5 });
    await assert.rejects(serializer.serialize("weights", { grams: "five" }), /Invalid message/);
  });
});
