#!/usr/bin/env bash
# Orders beside an old snapshot, as a long backup holds one; then backup, restore and retention.
# shellcheck source=tests/bench/support/rig.sh
source "$(dirname "$0")/support/rig.sh"

has_no_events() { sleep 0.2 && [ -z "$(sql service -c 'SELECT max(position) FROM ordercast.outbox')" ]; }
watch_lag() { while sleep 0.5; do api /v1/readers | jq '[.data[].lag] | max'; done; }

start_service
stock_up 1
start snapshot psql "$(database_url service)" -c 'BEGIN ISOLATION LEVEL REPEATABLE READ' \
  -c "SELECT pg_current_xact_id(), pg_sleep($((4 * DURATION)))"
for third in first second last; do
  start lag watch_lag
  PAUSE_MS=10 place_orders 1 32 "$DURATION"
  stop "$pid"
  echo "beside an old snapshot, $third $DURATION s: $((answered * 1000 / elapsed_ms)) orders/s," \
    "median $p50_ms ms; the greatest lag was $(sort -n "$work/lag.log" | tail -n 1) events"
done
stop "$service"

# With no stock every order is rejected, so all have ended and retention takes them.
start_service
wrk_with place_orders 256 "$DURATION" 1 >/dev/null
await readers_have_caught_up
stop "$service"
echo "$(count orders) orders with $(count outbox) events"
timed backup "$ordercast" backup "$work/backup" --database-url "$(database_url service)"
fresh_database restored
timed restore "$ordercast" restore "$work/backup" --database-url "$(database_url restored)"
serve_again --event-retention-days 0.00001
timed "removing every event" await has_no_events
timed "audit after that" "$ordercast" audit --database-url "$(database_url service)"
