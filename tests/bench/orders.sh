#!/usr/bin/env bash
# Placing orders over HTTP, beside hand-written SQL on the same PostgreSQL.
# shellcheck source=tests/bench/support/rig.sh
source "$(dirname "$0")/support/rig.sh"

check_counts() {
  local orders reserved events keys
  IFS='|' read -r orders reserved events keys < <(sql service -c "
    SELECT (SELECT count(*) FROM ordercast.orders WHERE status = 'confirmed'),
           (SELECT sum((state::json -> 'locations' -> 0 ->> 'reserved')::bigint) FROM ordercast.inventory_items),
           (SELECT count(*) FROM ordercast.outbox WHERE event_type = 'order.confirmed'),
           (SELECT count(*) FROM ordercast.idempotency_keys WHERE status = 201)")
  # wrk abandons the requests that are in flight when it stops.
  [[ $orders -ge $1 && $orders -le $(($1 + $2)) && $reserved = "$orders" && $events = "$orders" &&
    $keys = "$orders" ]] ||
    fail "$1 answers, $orders orders, $reserved reserved, $events events, $keys keys"
}

# Sets $rate. The clock stops when every reader of the outbox has caught up.
# Usage: run_service SKU_COUNT CONNECTIONS
run_service() {
  # shellcheck disable=SC2119 # default settings
  start_service
  stock_up "$1"
  await readers_have_caught_up
  sql service -c CHECKPOINT
  place_orders "$1" "$2" "$DURATION"
  local load_ended
  load_ended=$(now_ms)
  await readers_have_caught_up
  rate=$((answered * 1000 / (elapsed_ms + $(now_ms) - load_ended)))
  stop "$service"
  check_counts "$answered" "$2"
}

# Usage: compare WORKLOAD SKU_COUNT
compare() {
  local baseline clients connections best=0 summary
  fresh_database baseline
  read -r _ _ baseline _ _ clients _ < <(
    "$bench/baseline/run.sh" "$(database_url baseline)" "$1" "$DURATION")
  fresh_database baseline
  for connections in 64 128 256; do
    run_service "$2" "$connections"
    ((rate > best)) || continue
    best=$rate
    summary="$rate/s at $connections connections, p99 $p99_ms ms"
  done
  echo "orders, $2 SKUs: ordercast $summary; SQL $baseline/s at $clients clients;" \
    "$(ratio "$best" "$baseline")x"
}

compare hot 1
compare spread 10000

run_service 1 1
flush_us=$(pg_test_fsync -s 1 -f "$work/flush" | awk '/^ +fdatasync/ && !seen++ { print $4 }')
echo "orders, one client: median $p50_ms ms, p99 $p99_ms ms; one log flush takes $flush_us us"
