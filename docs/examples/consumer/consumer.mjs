// Keeps revenue per currency from ordercast's webhooks. An event can arrive twice, so its id is
// stored in the same transaction as its effect, and a repeat finds the id and does nothing.
//
//   npm install pg standardwebhooks
//   DATABASE_URL=postgresql:///finance WEBHOOK_SECRET=whsec_... PORT=8421 node consumer.mjs
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import pg from "pg";
import { Webhook, WebhookVerificationError } from "standardwebhooks";

/** @typedef {{ source: string, id: string, type: string, data: any }} CloudEvent */

const webhook = new Webhook(process.env.WEBHOOK_SECRET ?? "");
const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL });

await pool.query(`
  CREATE TABLE IF NOT EXISTS processed_events (source text, id text, PRIMARY KEY (source, id));
  CREATE TABLE IF NOT EXISTS revenue (currency text PRIMARY KEY, amount bigint NOT NULL)`);

/**
 * @param {pg.PoolClient} db
 * @param {CloudEvent} event
 */
async function book(db, { type, data }) {
  const sign = { "payment.captured": 1, "payment.refunded": -1 }[type];
  if (!sign) return;
  await db.query(
    `INSERT INTO revenue VALUES ($1, $2)
     ON CONFLICT (currency) DO UPDATE SET amount = revenue.amount + excluded.amount`,
    [data.currency, sign * data.amount],
  );
}

/** @param {CloudEvent} event */
async function handleOnce(event) {
  const db = await pool.connect();
  try {
    await db.query("BEGIN");
    const mark = await db.query(
      "INSERT INTO processed_events VALUES ($1, $2) ON CONFLICT DO NOTHING",
      [event.source, event.id],
    );
    if (mark.rowCount === 1) await book(db, event);
    await db.query("COMMIT");
    db.release();
  } catch (error) {
    db.release(true); // Closing the connection rolls the transaction back.
    throw error;
  }
}

const server = createServer(async (request, response) => {
  try {
    const headers = /** @type {Record<string, string>} */ (request.headers);
    const body = webhook.verify(await text(request), headers);
    for (const event of /** @type {CloudEvent[]} */ ([body].flat())) await handleOnce(event);
    response.writeHead(204).end();
  } catch (error) {
    console.error(error);
    // Anything but a 2xx makes ordercast send the event again.
    response.writeHead(error instanceof WebhookVerificationError ? 401 : 500).end();
  }
});
server.listen(Number(process.env.PORT ?? 8421), "127.0.0.1", () => console.log("listening"));
