// Causes 200 events, 20 ms apart, and prints each one's id and the Unix time in milliseconds at
// which its webhook arrived.
// Usage: node note_arrivals.mjs SERVICE_URL API_KEY
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as pause } from "node:timers/promises";

const [url, key] = process.argv.slice(2);
const call = (method, path, body) =>
  fetch(url + path, { method, headers: { authorization: `Bearer ${key}` }, body: JSON.stringify(body) });

const arrivals = [];
// A bare socket, so that the receiver adds as little as it can.
const sink = createServer((socket) =>
  socket.on("data", (request) => {
    const arrived = performance.timeOrigin + performance.now();
    socket.write("HTTP/1.1 204 No Content\r\n\r\n");
    arrivals.push([request, arrived]);
  }),
);
await once(sink.listen(0, "127.0.0.1"), "listening");
const target = `http://127.0.0.1:${sink.address().port}/`;
const endpoint = await (await call("POST", "/v1/webhook-endpoints", { url: target })).json();

// The changes come from another process, or handling their replies would delay the receiver.
const adjustments = Array(200).fill(`${url}/v1/stock/S1/adjustments`);
const options = ["-s", "--noproxy", "*", "--rate", "50/s", "-H", `Authorization: Bearer ${key}`];
await once(spawn("curl", [...options, "-d", '{"delta": 1}', ...adjustments], { stdio: "ignore" }), "exit");
await pause(500);
await call("DELETE", `/v1/webhook-endpoints/${endpoint.id}`);

if (arrivals.length !== adjustments.length) throw new Error(`${arrivals.length} events arrived`);
for (const [request, arrived] of arrivals) {
  console.log(`${request.toString().match(/webhook-id: (\S+)/)[1]}\t${arrived}`);
}
process.exit();
