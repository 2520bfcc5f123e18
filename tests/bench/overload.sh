#!/usr/bin/env bash
# Far more orders than the service can take, from clients that retry at once.
# shellcheck source=tests/bench/support/rig.sh
source "$(dirname "$0")/support/rig.sh"
ulimit -n 20000 || fail "this needs a limit of 20,000 open files"

# Times one request on a new connection, five times a second. Usage: probe CURL_ARGUMENT...
probe() {
  sleep 5
  while sleep 0.2; do
    api "$@" -H "Idempotency-Key: probe-$(now_ms)" --no-fail -o /dev/null \
      -w '%{http_code} %{time_total}\n' || true
  done
}

# Usage: slowest LOG STATUS
slowest() {
  sort -k2 -n "$work/$1.log" | awk -v status="$2" '$1 == status { ms[++seen] = $2 * 1000 }
    END { printf "%d of %d within %d ms (median %d)", seen, NR, ms[seen], ms[int((seen + 1) / 2)] }'
}

# Sets $rate, and describes the run. The first five seconds are for wrk to connect.
# Usage: flood LINES_PER_ORDER CONNECTIONS
flood() {
  local probes=() before began early memory
  start_service
  stock_up 1000
  # Allocations fail once it has grown by a gigabyte.
  prlimit --pid "$service" --data=$((($(megabytes VmData) + 1024) * 1024 * 1024))
  start health probe /healthz && probes+=("$pid")
  start reads probe '/v1/orders?limit=20' && probes+=("$pid")
  start console probe /v1/overview && probes+=("$pid")
  start shopper probe /v1/orders --json \
    '{"customer_id":"c","currency":"USD","lines":[{"sku":"S1","quantity":1,"unit_price":1}]}' &&
    probes+=("$pid")
  LINES_PER_ORDER=$1 start load wrk_with place_orders "$2" $((DURATION + 6)) 1000
  local load=$pid
  sleep 5
  before=$(count orders) began=$(now_ms)
  sleep $((DURATION / 2))
  early=$(megabytes VmRSS)
  sleep $((DURATION - DURATION / 2))
  rate=$((($(count orders) - before) * 1000 / ($(now_ms) - began)))
  memory="$early then $(megabytes VmRSS) MB"
  for pid in "${probes[@]}"; do stop "$pid"; done
  wait "$load"
  read -r answered failed elapsed_ms p50_ms p99_ms < <(tail -n 1 "$work/load.log")
  (($(count orders) >= answered)) || fail "$answered answers for $(count orders) orders"
  stop "$service"
  echo "$1-line orders, $2 connections: accepted $rate/s ($((rate * 100 / ${peak:-$rate}))% of the" \
    "peak), refused $((failed * 1000 / elapsed_ms))/s; median $p50_ms ms, p99 $p99_ms ms; $memory;" \
    "health $(slowest health 200), reads $(slowest reads 200), console $(slowest console 200)," \
    "a shopper's refusals $(slowest shopper 503)"
}

# Usage: from_the_peak LINES_PER_ORDER CONNECTIONS...
from_the_peak() {
  local peak='' connections
  for connections in "${@:2}"; do
    flood "$1" "$connections"
    peak=${peak:-$rate}
  done
}

from_the_peak 1 256 2560 14000
# These are slow enough for one machine to offer ten times their rate.
from_the_peak 20 128 14000
