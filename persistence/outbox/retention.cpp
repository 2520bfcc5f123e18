#include "persistence/outbox/retention.hpp"

#include <fmt/core.h>

namespace ordercast {
namespace {

constexpr int events_per_retention_step = 5'000;

Horizon horizon_in(const Rows& rows) {
  const Row& row = rows.at(0);
  return {row.integer(0), row.is_null(1) ? std::nullopt : std::optional(row.time(1))};
}

// A process that is paused must not keep the lock for ever.
Position lock_horizon(Database& database) {
  database.run_script("SET LOCAL idle_in_transaction_session_timeout = '30s'");
  return database.run("SELECT horizon FROM retention FOR UPDATE").at(0).integer(0);
}

Position furthest_horizon(Database& database, Position from, Time older_than) {
  return database
      .run(R"sql(
    SELECT least($1::bigint + $2, checkpoint,
                 (SELECT min(position) FROM outbox_readers),
                 (SELECT min(position) - 1 FROM parked_reactions WHERE position > 0),
                 (SELECT min(position) - 1 FROM outbox
                  WHERE position > $1 AND position <= $1::bigint + $2 AND occurred_at >= $3))
    FROM journal
  )sql",
           from, events_per_retention_step, older_than)[0]
      .integer(0);
}

// Each movement states its location's levels after it, so the last one is the opening level.
void carry_stock_forward(Database& database, Position from, Position to) {
  database.run(R"sql(
    WITH passed AS (
      SELECT position, aggregate_id AS sku, aggregate_version, event_type, payload::jsonb AS data
      FROM outbox WHERE position > $1 AND position <= $2 AND aggregate_type = 'inventory'
    ), levels AS (
      INSERT INTO opening_levels
      SELECT DISTINCT ON (sku, data ->> 'location')
             sku, data ->> 'location', (data ->> 'on_hand')::bigint, (data ->> 'reserved')::bigint
      FROM passed WHERE data ->> 'location' IS NOT NULL
      ORDER BY sku, data ->> 'location', position DESC
      ON CONFLICT (sku, location) DO UPDATE
      SET on_hand = excluded.on_hand, reserved = excluded.reserved
    )
    INSERT INTO opening_skus AS earlier
    SELECT sku, max(aggregate_version),
           coalesce(sum((data ->> 'delta')::bigint)
                      FILTER (WHERE event_type = 'stock.transferred'), 0)
    FROM passed GROUP BY sku
    ON CONFLICT (sku) DO UPDATE
    SET version = greatest(excluded.version, earlier.version),
        transferred = earlier.transferred + excluded.transferred
  )sql",
               from, to);
}

// An order's events, with those of its payments and its stock, go together: once it has ended, has
// no news past the horizon and has nothing open. The first of them go first, so that an order
// which still has its `order.placed` has all of them. A SKU's policies stay, as no later event
// repeats them.
constexpr const char* delete_unneeded = R"sql(
  WITH examined AS MATERIALIZED (
    SELECT position, ordering_key,
           CASE WHEN aggregate_type IN ('order', 'payment', 'notification') THEN ordering_key
                ELSE payload::json ->> 'order_id' END COLLATE "C" AS order_id
    FROM outbox WHERE position > $1 AND position <= $3 AND event_type <> 'stock.configured'
    ORDER BY position LIMIT $2
  ), held_back AS MATERIALIZED (
    SELECT DISTINCT ordering_key FROM webhook_failures
  ), finished AS MATERIALIZED (
    SELECT order_id FROM (SELECT DISTINCT order_id FROM examined) AS named
    JOIN orders ON orders.id = order_id::uuid
    WHERE status IN ('shipped', 'delivered', 'rejected', 'cancelled', 'expired') AND due_at IS NULL
      AND order_id NOT IN (SELECT ordering_key FROM held_back)
      AND NOT EXISTS (
        SELECT FROM outbox AS own
        WHERE own.ordering_key = order_id AND own.event_type <> 'stock.reserved'
          AND (own.position <= $1 OR own.position > $3
               OR own.event_type = 'payment.initiated' AND EXISTS (
                    SELECT FROM payments WHERE payments.id = own.aggregate_id::uuid
                      AND (payments.due_at IS NOT NULL OR concern IS NOT NULL))))
  ), deleted AS (
    DELETE FROM outbox WHERE position = ANY (ARRAY(
      SELECT position FROM examined
      WHERE (order_id IS NULL OR order_id IN (SELECT order_id FROM finished))
        AND (order_id IS NOT NULL OR ordering_key NOT IN (SELECT ordering_key FROM held_back))))
  )
  SELECT max(position) FROM examined
)sql";

}  // namespace

EventsRemoved::EventsRemoved(const Horizon& horizon)
    : std::runtime_error(fmt::format(
          "The events up to position {}, or {}, are past their retention. Start after them.",
          horizon.position, format_time(horizon.time.value_or(Time())))) {}

Horizon retention_horizon(Database& database) {
  return horizon_in(database.run("SELECT horizon, horizon_time FROM retention"));
}

Horizon hold_retention_horizon(Database& database) {
  return horizon_in(database.run("SELECT horizon, horizon_time FROM retention FOR SHARE"));
}

void require_events_after(Database& database, Position after) {
  const Horizon horizon = retention_horizon(database);
  if (after < horizon.position) throw EventsRemoved(horizon);
}

void hold_events_since(Database& database, Time time) {
  const Horizon horizon = hold_retention_horizon(database);
  if (horizon.time && time <= *horizon.time) throw EventsRemoved(horizon);
}

bool has_lost_events(Database& database, const std::string& order_id) {
  return database
      .run(R"sql(
    SELECT 1 FROM outbox
    WHERE ordering_key = $1 AND event_type <> 'stock.reserved' AND event_type = 'order.placed'
    LIMIT 1
  )sql",
           order_id)
      .empty();
}

bool advance_horizon(Database& database, Time older_than) {
  bool has_moved = false;
  database.transaction([&] {
    // First, so that the next statement sees every reader that was being started or rewound.
    const Position from = lock_horizon(database);
    const Position to = furthest_horizon(database, from, older_than);
    has_moved = to > from;
    if (!has_moved) return;
    carry_stock_forward(database, from, to);
    database.run(R"sql(
      UPDATE retention
      SET horizon = $2, horizon_time = greatest(horizon_time, (
        SELECT max(occurred_at) FROM outbox WHERE position > $1 AND position <= $2))
    )sql",
                 from, to);
  });
  return has_moved;
}

std::optional<Position> delete_unneeded_events(Database& database, Position after) {
  std::optional<Position> last;
  database.transaction([&] {
    const Position horizon = lock_horizon(database);
    const Row examined =
        database.run(delete_unneeded, after, events_per_retention_step, horizon)[0];
    if (!examined.is_null(0)) last = examined.integer(0);
  });
  return last;
}

}  // namespace ordercast
