#!/usr/bin/env bash
# A large database beside a small one: reads, starting, a long run on cold actors, and idling.
# Knobs: ORDERS stored before the long run, and its MINUTES. The defaults take 45 GB of disk.
# shellcheck source=tests/bench/support/rig.sh
source "$(dirname "$0")/support/rig.sh"

: "${ORDERS:=5000000}" "${MINUTES:=10}"
# No hold runs out while this runs.
export HOLD_SECONDS=86400
skus=10000
stored=0

# Each kind of read, as SQL that makes its path from one order.
declare -A reads=(
  ['An order']="'orders/' || id"
  ['A stock level']="'stock/' || (state::json -> 'lines' -> 0 ->> 'sku')"
  ['Orders by status']="'orders?status=confirmed&cursor=' || id"
  ['Orders by customer']="'orders?limit=1&customer_id=' || customer_id"
  ["A customer's history"]="'customers/' || customer_id || '/orders?limit=1'"
  ["A SKU's movements"]="'stock/' || (state::json -> 'lines' -> 0 ->> 'sku') || '/movements?limit=5'"
  ["An order's timeline"]="'orders/' || id || '/events'"
  ['A page of events']="'events?cursor=' || (random() * (SELECT head FROM ordercast.journal))::bigint"
  ['Console: waterfall']="'orders/' || id || '/waterfall'"
  ['Console: search']="'search?q=' || id"
  ['Console: overview']="'overview?after=2999-01-01T00:00:00Z'"
  ['Console: attention']="'attention'"
)

# Usage: fill_to ORDER_COUNT SECONDS_A_STEP
fill_to() {
  while ((stored < $1)); do
    place_orders $skus 256 "$2"
    stored=$((stored + answered))
  done
  await readers_have_caught_up
}

# Sets $ready_ms.
start_timed() {
  local began
  began=$(now_ms)
  serve_again
  await api /readyz
  ready_ms=$(($(now_ms) - began))
}

restart() { stop "$service" && start_timed; }

# Sets $p50_ms for one client, who asks about orders that are drawn afresh.
# Usage: time_read NAME DATABASE ORDER_COUNT URL KEY
time_read() {
  sql "$2" -c "SELECT '/v1/' || ${reads[$1]} FROM ordercast.orders
    TABLESAMPLE SYSTEM (least(100, 2000000.0 / $3)) ORDER BY random() LIMIT 5000" >"$work/paths"
  url=$4 key=$5 drive listed_paths 1 1 "$work/paths"
}

# The machine's speed drifts, so the two databases take turns.
compare_reads() {
  local name small_ms times ratios
  for name in "${!reads[@]}"; do
    times=() ratios=()
    for _ in 1 2 3 4 5; do
      time_read "$name" small "${small[@]}"
      small_ms=$p50_ms
      time_read "$name" service "$stored" "$url" "$key"
      times+=("$p50_ms") ratios+=("$(ratio "$p50_ms" "$small_ms")")
    done
    row "$name, among $stored orders" "**$(summary_of "${ratios[@]}")** times as long as among \
${small[0]}: $(printf '%s\n' "${times[@]}" | median) ms" 1.5x
  done | sort
}

# Sets $rate. No database is dropped, as that would force a checkpoint. Usage: time_fresh NAME
time_fresh() {
  local service url key
  DATABASE=$1 start_service
  stock_up $skus
  await readers_have_caught_up
  place_orders $skus 256 10
  stop_the_clock
  stop "$service"
}

# A fresh database has a turn after each minute.
long_run() {
  local minute total=0 fresh_total=0 rate_total=0 by_minute=()
  for ((minute = 0; minute < MINUTES; minute++)); do
    place_orders $skus 256 60
    stop_the_clock
    total=$((total + answered)) rate_total=$((rate_total + rate))
    by_minute+=("$rate/s in $(megabytes VmRSS) MB,")
    time_fresh "fresh_$minute"
    fresh_total=$((fresh_total + rate))
    by_minute+=("fresh $rate/s;")
  done
  (($(count orders) >= stored + total)) || fail "orders are missing"
  row "$MINUTES minutes on $stored orders" "**$((rate_total * 100 / fresh_total))%** of a fresh \
database's $((fresh_total / MINUTES))/s: $((rate_total / MINUTES))/s, in at most \
**$(megabytes VmHWM) MB**" "80%, 300 MB"
  echo "Minute by minute: ${by_minute[*]}"
}

start_service
stock_up $skus
fill_to "$ORDERS" 10
large=("$stored" "$key")
stop "$service"

# It is filled second, or the large one would push it out of the caches.
DATABASE=small start_service
stock_up $skus
stored=0
fill_to $((ORDERS / 100)) 1
DATABASE=small restart
small=("$stored" "$url" "$key") small_service=$service

stored=${large[0]} key=${large[1]}
start_timed
row "Ready, with $stored orders" "**$ready_ms ms**" "2 s"
idle "with as many"
compare_reads
stop "$small_service"

restart
long_run
idle_after "that run"
