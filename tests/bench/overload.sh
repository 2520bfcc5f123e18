#!/usr/bin/env bash
# Far more orders than the service can take, from clients that retry at once.
# Knobs: LINE_COUNTS of the orders that come at ten times their rate; ROUNDS of each.

# The clients get a core of their own, or what they spend on retries would count against the service.
clients_core=$(($(nproc) - 1))
taskset -pc "0-$((clients_core - 1))" $$ >/dev/null
apart() { taskset -pc $clients_core $BASHPID >/dev/null && "$@"; }

# shellcheck source=tests/bench/support/rig.sh
source "$(dirname "$0")/support/rig.sh"
ulimit -n 20000 || fail "this needs a limit of 20,000 open files"
: "${LINE_COUNTS:=70}" "${ROUNDS:=3}"
export BASKETS=200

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

# Sets $rate and $refused, and describes the run. The first five seconds are for wrk to connect.
# Usage: flood LINES_PER_ORDER CONNECTIONS
flood() {
  local probes=() before began early memory
  start_service
  stock_up 1000
  # Allocations fail once it has grown by a gigabyte.
  prlimit --pid "$service" --data=$((($(megabytes VmData) + 1024) * 1024 * 1024))
  start health apart probe /healthz && probes+=("$pid")
  start reads apart probe '/v1/orders?limit=20' && probes+=("$pid")
  start console apart probe /v1/overview && probes+=("$pid")
  start shopper apart probe /v1/orders --json \
    '{"customer_id":"c","currency":"USD","lines":[{"sku":"S1","quantity":1,"unit_price":1}]}' &&
    probes+=("$pid")
  LINES_PER_ORDER=$1 start load apart wrk_with place_orders "$2" $((DURATION + 6)) 1000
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
  refused=$((failed * 1000 / elapsed_ms))
  echo "$1-line orders, $2 connections: accepted $rate/s, refused $refused/s;" \
    "median $p50_ms ms, p99 $p99_ms ms; $memory;" \
    "health $(slowest health 200), reads $(slowest reads 200), console $(slowest console 200)," \
    "a shopper's refusals $(slowest shopper 503)"
}

# The machine drifts, so calm and flooded runs take turns. Usage: tenfold LINES_PER_ORDER
tenfold() {
  local round peak calm=0 flooded=0 offered=0 connections_per_100=1100
  for ((round = 0; round < ROUNDS; round++)); do
    flood "$1" 64
    ((refused == 0)) || fail "the calm run of $1-line orders was itself too much"
    peak=$rate
    flood "$1" $((peak * connections_per_100 / 100))
    calm=$((calm + peak)) flooded=$((flooded + rate)) offered=$((offered + rate + refused))
    # This round shows how often a refused connection is read.
    connections_per_100=$((connections_per_100 * 102 * peak / (10 * (rate + refused))))
  done
  echo "$1-line orders at $(ratio $offered $calm) times the peak of $((calm / ROUNDS))/s:" \
    "**$((flooded * 100 / calm))%** of it is accepted"
}

for connections in 256 2560 14000; do flood 1 $connections; done
# These are slow enough for nine times their rate to be refused within the pace of refusals.
for lines in $LINE_COUNTS; do tenfold "$lines"; done
