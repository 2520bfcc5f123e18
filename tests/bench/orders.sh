#!/usr/bin/env bash
# Orders over HTTP, beside hand-written SQL on the same PostgreSQL, each at its best concurrency.
# Knobs: PARTS, any of those below. ROUNDS of each comparison, and the CONNECTIONS to try in each.
# ORDER_PEER, a command to run beside the first two.
# It gets DATABASE_URL and WORKLOAD (hot or spread), and its last line must hold "N orders/s".
# shellcheck source=tests/bench/support/rig.sh
source "$(dirname "$0")/support/rig.sh"
# shellcheck source=tests/bench/support/sink.sh
source "$bench/support/sink.sh"

: "${PARTS:=hot spread open_loop bare_copy slow_flush five_lines life notified lone at_rest}" "${ROUNDS:=3}"
: "${CONNECTIONS:=128 256}"

# Sets $rate. Usage: run_sql SCRIPT SKU_COUNT CLIENTS
run_sql() {
  local placed
  fresh_database baseline
  PGOPTIONS=--client-min-messages=warning sql baseline -v skus="$2" \
    -f "$bench/baseline/schema.sql" -c CHECKPOINT
  read -r placed rate < <(pgbench -n -M prepared -c "$3" -T "$DURATION" -D skus="$2" \
    -f "$bench/baseline/$1.sql" "$(database_url baseline)" |
    awk '/actually processed/ { placed = $NF } /^tps/ { print placed, int($3) }')
  [ "$(sql baseline -c 'SELECT count(*) FROM orders')" = "$placed" ] || fail "SQL lost orders"
  fresh_database baseline
}

# Sets $rate. Usage: run_peer WORKLOAD
run_peer() {
  rate=$(DATABASE_URL=$(database_url postgres) WORKLOAD=$1 bash -c "$ORDER_PEER" | tail -n 1 |
    grep -oP '\d+(?= orders/s)')
}

# Usage: open_shop SKU_COUNT
open_shop() {
  start_service --allow-webhook-networks 127.0.0.1
  stock_up "$1"
  await readers_have_caught_up
  sql service -c CHECKPOINT
}

# Each of these sets $rate. Usage: placing|living SKU_COUNT CONNECTIONS
placing() {
  local orders reserved
  open_shop "$1"
  place_orders "$1" "$2" "$DURATION"
  stop_the_clock
  stop "$service"
  orders=$(count "orders WHERE status = 'confirmed'")
  reserved=$(sql service -c "
    SELECT sum((state::json -> 'locations' -> 0 ->> 'reserved')::bigint) FROM ordercast.inventory_items")
  # wrk abandons the requests that are in flight when it stops.
  [[ $orders -ge $answered && $orders -le $((answered + $2)) &&
    $reserved = $((orders * ${LINES_PER_ORDER:-1})) &&
    $(count "outbox WHERE event_type = 'order.confirmed'") = "$orders" &&
    $(count "idempotency_keys WHERE status = 201") = "$orders" ]] ||
    fail "the database does not agree with $answered answers"
}

living() {
  local before published
  open_shop "$1"
  subscribe healthy
  before=$(requests_seen)
  drive order_lives "$2" "$DURATION" "$1"
  stop_the_clock $((answered / 3))
  stop "$service"
  (($(count "orders WHERE status = 'shipped'") >= answered / 3 - $2)) || fail "too few were shipped"
  published=$(count "outbox WHERE event_type IN
    ('order.placed', 'order.confirmed', 'payment.captured', 'order.paid', 'order.shipped')")
  (($(requests_seen) - before - 1 == published)) || fail "the sink did not see $published requests"
}

# Runs a command at each concurrency, and adds the rates to the named array.
# Usage: try_each RATES "CONCURRENCY..." COMMAND...
try_each() {
  local -n rates_at=$1
  local each
  for each in $2; do
    "${@:3}" "$each"
    rates_at["$each"]+=" $rate"
  done
}

# Prints the concurrency with the best median rate, and then its rates. Usage: best_of RATES
best_of() {
  local -n tried=$1
  local each
  for each in "${!tried[@]}"; do
    echo "$(xargs -n 1 <<<"${tried[$each]}" | median) $each${tried[$each]}"
  done | sort -n | tail -n 1 | cut -d ' ' -f 2-
}

# The machine's speed drifts, so the sides take turns and each round has its own ratio. Sets $peak.
# Usage: compare WORK TARGET placing|living SKU_COUNT SQL_SCRIPT "CLIENTS..." [WORKLOAD PEER_TARGET]
compare() {
  # shellcheck disable=SC2034 # they are passed by name
  local -A our_rates=() sql_rates=()
  local round ours theirs ratios=() peers=() peer_ratios=()
  for ((round = 0; round < ROUNDS; round++)); do
    try_each sql_rates "$6" run_sql "$5" "$4"
    try_each our_rates "$CONNECTIONS" "$3" "$4"
    [[ -n ${ORDER_PEER:-} && $# -gt 6 ]] || continue
    run_peer "$7"
    peers+=("$rate")
  done
  read -ra ours < <(best_of our_rates)
  read -ra theirs < <(best_of sql_rates)
  for ((round = 1; round <= ROUNDS; round++)); do
    ratios+=("$(ratio "${ours[round]}" "${theirs[round]}")")
    ((${#peers[@]} == 0)) || peer_ratios+=("$(ratio "${ours[round]}" "${peers[round - 1]}")")
  done
  peak=$(printf '%s\n' "${ours[@]:1}" | median)
  row "$1" "**$(summary_of "${ratios[@]}")** times SQL: $(summary_of "${ours[@]:1}") a second at \
${ours[0]} connections; SQL $(summary_of "${theirs[@]:1}") at ${theirs[0]} clients" "$2"
  ((${#peers[@]} == 0)) ||
    row "$1" "**$(summary_of "${peer_ratios[@]}")** times the peer's $(summary_of "${peers[@]}")" "$8"
}

hot() { compare "One hot SKU" 4x placing 1 one_line "2 4 8" hot 5x; }

spread() {
  compare "10,000 SKUs" 2x placing 10000 one_line "16 32 64" spread 3x
  spread_peak=$peak
}

open_loop() {
  [ -n "${spread_peak:-}" ] || fail "open_loop follows spread, which finds the peak"
  # One stall of the machine decides a run's p99.
  local p99s=()
  for _ in 1 2 3; do
    ORDERS_PER_SECOND=$((spread_peak / 2)) placing 10000 256
    p99s+=("$p99_ms")
  done
  row "Half of that peak, open loop" \
    "p99 of three runs **${p99s[*]} ms**; the last's median $p50_ms ms at $rate/s" "10 ms"
}

# What a run left in the database goes into empty tables with the same indexes, on one connection.
bare_copy() {
  local table tables copies=()
  placing 10000 256
  tables="orders outbox idempotency_keys $(sql service -c "
    SELECT format('wide_rows_%s_%s', table_id, slot) FROM ordercast.wide_segments")"
  for table in $tables; do
    sql service -c "\\copy ordercast.$table TO '$work/$table' BINARY" -c "TRUNCATE ordercast.$table"
    copies+=(-c "\\copy ordercast.$table FROM '$work/$table' BINARY")
  done
  sql service -c CHECKPOINT
  stopwatch sql service "${copies[@]}"
  row "A bare COPY of the rows of those orders" "$(($(count orders) * 1000 / took_ms))/s" " "
}

# commit_delay makes whoever flushes the log sleep first, while all others wait for that flush.
slow_flush() {
  sql postgres -c 'ALTER SYSTEM SET commit_delay = 1000' -c 'ALTER SYSTEM SET commit_siblings = 0' \
    -c 'SELECT pg_reload_conf()' >/dev/null
  compare "One hot SKU, 1 ms added to each flush" 15x placing 1 one_line "2 4"
  sql postgres -c 'ALTER SYSTEM RESET ALL' -c 'SELECT pg_reload_conf()' >/dev/null
}

five_lines() {
  LINES_PER_ORDER=5 ZIPF_EXPONENT=1.001 compare "Five lines, Zipf over 100,000 SKUs" 3x \
    placing 100000 five_lines "2 4 16"
}

life() {
  start_sink healthy
  compare "Place, pay, ship and deliver five webhooks" 1.5x living 10000 life "16 32 64"
}

notified() {
  local plain rates=() ratios=()
  for _ in $(seq "$ROUNDS"); do
    placing 10000 256
    plain=$rate
    WITH_CONTACT=1 placing 10000 256
    [ "$(count notifications)" = "$(count orders)" ] || fail "notifications are missing"
    rates+=("$rate") ratios+=("$(ratio "$rate" "$plain")")
  done
  row "With an address and a notification" \
    "$(summary_of "${rates[@]}") a second, **$(summary_of "${ratios[@]}")** times the rate without" " "
}

lone() {
  local flush_us
  placing 1 1
  flush_us=$(pg_test_fsync -s 1 -f "$work/flush" | awk '/^ +fdatasync/ && !seen++ { print $4 }')
  row "One client" "median **$p50_ms ms**, p99 $p99_ms ms; a flush takes $flush_us µs" "1 ms and a flush"
}

at_rest() {
  open_shop 10000
  place_orders 10000 256 "$DURATION"
  idle_after "$answered orders in $(megabytes VmRSS) MB"
  stop "$service"
}

for part in $PARTS; do "$part"; done
