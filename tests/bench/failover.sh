#!/usr/bin/env bash
# How long no process can write after the writer is killed or hangs under load.
# shellcheck source=tests/bench/support/rig.sh
source "$(dirname "$0")/support/rig.sh"

# Signals the writer, and prints the milliseconds until a new standby has confirmed an order. That
# one is the writer afterwards. Usage: time_takeover SIGNAL
time_takeover() {
  local writer=$service began load
  start load wrk -t1 -c64 -d60s -s "$bench/support/place_orders.lua" "$url" -- "$key" 100 "$(now_ms)"
  load=$pid
  start standby "$ordercast" serve --listen 127.0.0.1:0 --database-url "$(database_url service)"
  service=$pid
  await grep -q listening "$work/standby.log"
  url=$(grep -oP 'listening on \K.*' "$work/standby.log")
  began=$(now_ms)
  kill "-$1" "$writer"
  await api /v1/orders -H "Idempotency-Key: $began" -d \
    '{"customer_id": "c", "currency": "USD", "lines": [{"sku": "S1", "quantity": 1, "unit_price": 1}]}'
  echo $(($(now_ms) - began))
  stop "$load"
  stop "$writer"
}

start_service
stock_up 100
for signal in KILL STOP; do
  for ((try = 0; try < 5; try++)); do time_takeover $signal; done >"$work/times" 2>/dev/null
  echo "failover after SIG$signal, in ms: $(sort -n "$work/times" | xargs)"
done
"$ordercast" audit --database-url "$(database_url service)" >"$work/audit" || fail "$(<"$work/audit")"
