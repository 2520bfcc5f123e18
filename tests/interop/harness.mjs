import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { setTimeout as pause } from "node:timers/promises";

export async function eventually(condition) {
  for (const end = Date.now() + 60_000; Date.now() < end; await pause(20)) {
    const result = await condition();
    if (result) return result;
  }
  throw new Error(`never happened: ${condition}`);
}

// Resolves once the program has printed something that matches `ready`.
export async function start(command, args, env, ready) {
  const child = spawn(command, args, {
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const ended = once(child, "exit");
  let output = "";
  child.stdout.on("data", (piece) => (output += piece));
  const match = await eventually(() => output.match(ready));
  return { match, stop: () => (child.kill(), ended) };
}

export async function startService(args, address = "127.0.0.1:0") {
  const { match, stop } = await start(
    process.env.ORDERCAST_BINARY,
    ["serve", "--listen", address, "--allow-webhook-networks", "127.0.0.1,::1", ...args],
    { ORDERCAST_API_KEY: "admin" },
    /listening on (\S+)\n/,
  );
  const call = async (method, path, body) => {
    const response = await fetch(match[1] + path, {
      method,
      headers: { authorization: "Bearer admin", "idempotency-key": randomUUID() },
      body: JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
    return response.status === 204 ? null : response.json();
  };
  return { url: match[1], call, stop };
}

export async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server.address().port;
}
