// How long an event takes to reach a receiver when nothing else is going on. The clock starts at
// the event's own time, which is taken before its transaction is sent to PostgreSQL.
// Usage: node idle_delay.mjs SERVICE_URL API_KEY
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as pause } from "node:timers/promises";

const [url, key] = process.argv.slice(2);
const call = (method, path, body) =>
  fetch(url + path, { method, headers: { authorization: `Bearer ${key}` }, body: JSON.stringify(body) });

// A bare socket, so that the receiver adds as little as it can.
const sink = createServer((socket) =>
  socket.on("data", (request) => {
    const arrived = performance.timeOrigin + performance.now();
    socket.write("HTTP/1.1 204 No Content\r\n\r\n");
    const [, second, fraction] = request.toString().match(/"time":"([^.]+)(\.\d+)Z"/);
    sink.emit("delay", arrived - Date.parse(`${second}Z`) - fraction * 1000);
  }),
);
await once(sink.listen(0, "127.0.0.1"), "listening");
const target = `http://127.0.0.1:${sink.address().port}/`;
const endpoint = await (await call("POST", "/v1/webhook-endpoints", { url: target })).json();

const delays = [];
sink.on("delay", (delay) => delays.push(delay));
// The changes come from another process, or handling their replies would delay the receiver.
const adjustments = Array(200).fill(`${url}/v1/stock/S1/adjustments`);
const options = ["-s", "--noproxy", "*", "--rate", "50/s", "-H", `Authorization: Bearer ${key}`];
await once(spawn("curl", [...options, "-d", '{"delta": 1}', ...adjustments], { stdio: "ignore" }), "exit");
await pause(500);
await call("DELETE", `/v1/webhook-endpoints/${endpoint.id}`);

if (delays.length !== adjustments.length) throw new Error(`${delays.length} events arrived`);
delays.sort((a, b) => a - b);
console.log(`webhooks, idle delay: median ${delays[99].toFixed(2)} ms, p99 ${delays[197].toFixed(2)} ms`);
process.exit();
