#!/usr/bin/env bash
# The rest of a shop's work, at two sizes, to show whether any of it grows faster than its input.
# Knob: SIZES, in orders.
# shellcheck source=tests/bench/support/rig.sh
source "$(dirname "$0")/support/rig.sh"
# shellcheck source=tests/bench/support/sink.sh
source "$bench/support/sink.sh"

: "${SIZES:=10000 100000}"

# Usage: report WORK COUNT MILLISECONDS
report() { row "$1" "$2 in $3 ms, $(($2 * 1000 / $3))/s"; }
none_is_confirmed() { sleep 0.1 && api '/v1/orders?status=confirmed&limit=1' | jq -e '.data == []'; }

# Runs a wrk script until the table has so many rows. Usage: fill TABLE COUNT SCRIPT
fill() {
  while (($(count "$1") < $2)); do drive "$3" 256 1 1000; done
  await readers_have_caught_up
}

# The service is down while the holds run out, so that all are due at once.
mass_expiry() {
  local hold=$((3 + $1 / 4000))
  start_service
  stock_up 1000
  HOLD_SECONDS=$hold fill orders "$1" place_orders
  stop "$service"
  [ "$(count "orders WHERE status = 'expired'")" = 0 ] || fail "holds ran out too early"
  sleep "$hold"
  serve_again
  stopwatch await none_is_confirmed
  elapsed_ms=$took_ms
  stop_the_clock "$(count "outbox WHERE event_type = 'stock.released'")"
  [ "$(count "orders WHERE status <> 'expired'")" = 0 ] || fail "some orders did not expire"
  row "Expiring holds" "$(count orders) at $rate/s"
}

rebuild() {
  api /v1/tables/stock_movements_by_sku/rebuilds -d '{}' >/dev/null
  stopwatch await readers_have_caught_up
  report "Rebuilding the stock movements" "$(count "outbox WHERE aggregate_type = 'inventory'")" "$took_ms"
}

audit() {
  stopwatch "$ordercast" audit --database-url "$(database_url service)"
  report "Auditing orders" "$(count orders)" "$took_ms"
}

sold_out() {
  start_service
  api /v1/stock/S1/adjustments -d '{"set": 0, "expected_on_hand": 0}' >/dev/null
  read -r _ failed elapsed_ms _ < <(wrk_with place_orders 256 $(($1 / 10000)) 1)
  stop_the_clock "$failed"
  (($(count "orders WHERE status = 'rejected'") >= failed)) || fail "rejections are missing"
  row "Rejecting orders of a sold-out SKU" "$failed at $rate/s"
  stop "$service"
}

refunds() {
  start_service --allow-webhook-networks 127.0.0.1
  stock_up 1000
  fill payments $(($1 / 5)) order_lives
  sql service -c "SELECT '/v1/payments/' || id || '/refunds' FROM ordercast.payments ORDER BY random()" >"$work/paths"
  drive listed_paths 256 $((($1 + 19999) / 20000)) "$work/paths" '{"amount": 1}'
  stop_the_clock
  (($(count "ledger_entries WHERE event_type = 'payment.refunded'") >= answered)) ||
    fail "refunds are missing from the ledger"
  row "Refunding" "$answered at $rate/s"
  stop "$service"
}

many_endpoints() {
  local before events
  start_service --allow-webhook-networks 127.0.0.1
  stock_up 1000
  for _ in {1..100}; do subscribe healthy; done
  before=$(requests_seen)
  PAUSE_MS=$((3000000 / $1)) place_orders 1000 32 2
  events=$(count "outbox WHERE event_type LIKE 'order.%'")
  stop_the_clock $((events * 100))
  (($(requests_seen) - before > events * 100)) || fail "the sink missed requests"
  row "Delivering to 100 endpoints" "$((events * 100)) at $rate/s, with orders at p99 $p99_ms ms"
  stop "$service"
}

start_sink healthy
for size in $SIZES; do
  mass_expiry "$size"
  rebuild
  audit
  stop "$service"
  sold_out "$size"
  refunds "$size"
  many_endpoints "$size"
done
