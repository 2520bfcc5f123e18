#!/usr/bin/env bash
# Webhook delivery into nginx: a backlog, the delay when idle, and what a receiver costs orders.
# Knob: WEBHOOK_PEER, a command to run beside it on the same PostgreSQL; it gets DATABASE_URL, and
# its last line must hold "drain N deliveries/s".
# shellcheck source=tests/bench/support/rig.sh
source "$(dirname "$0")/support/rig.sh"
# shellcheck source=tests/bench/support/sink.sh
source "$bench/support/sink.sh"

# Sets $rate. The clock stops when the cursor is saved and the last attempt is in the log.
drain() {
  local events began before last reply
  start_service --allow-webhook-networks 127.0.0.1
  stock_up 100
  place_orders 100 128 5
  await readers_have_caught_up
  IFS='|' read -r events last < <(sql service -c VACUUM -c CHECKPOINT -c "
    SELECT count(*), max(position) FROM ordercast.outbox WHERE event_type LIKE 'order.%'")
  before=$(requests_seen)
  began=$(now_ms)
  subscribe healthy '"start": "beginning", "event_types": ["order.*"]'
  until reply=$(api "$endpoint") && [[ $reply == *'"lag":0,'* ]]; do sleep 0.1; done
  until reply=$(api "$endpoint/attempts") && [[ $reply == *"0$last\""* ]]; do sleep 0.02; done
  rate=$((events * 1000 / ($(now_ms) - began)))
  [ $(($(requests_seen) - before - 1)) = "$events" ] || fail "the sink did not see $events requests"
  echo "webhooks, a backlog of $events, one a request: $rate/s"
  stop "$service"
}

# The states take turns, so that a drift of the machine's speed touches all alike.
order_latency() {
  local state
  for _ in 1 2 3 4 5 6 7; do
    for state in none healthy hung absent; do
      [ $state = none ] || subscribe $state
      PAUSE_MS=4 place_orders 1 1 2
      echo "$p50_ms" >>"$work/$state.latency"
      [ $state = none ] || api "$endpoint" -X DELETE
    done
  done
  for state in healthy hung absent; do
    echo "webhooks, median order latency with the receiver $state: $(median <"$work/$state.latency") ms;" \
      "$(ratio "$(median <"$work/$state.latency")" "$(median <"$work/none.latency")")x that with no endpoint"
  done
}

# From PostgreSQL's own time of the commit, taken before its log flush, to the request's arrival.
idle_delay() {
  node "$bench/webhooks/note_arrivals.mjs" "$url" "$key" >"$work/arrivals"
  sql service -c 'CREATE TEMP TABLE arrivals (event_id text, ms float8)' -c '\copy arrivals FROM pstdin' -c "
    SELECT format('webhooks, commit to delivery when idle: median %s ms, p99 %s ms',
                  round(percentile_disc(0.5) WITHIN GROUP (ORDER BY delay), 2),
                  round(percentile_disc(0.99) WITHIN GROUP (ORDER BY delay), 2))
    FROM (SELECT ms::numeric - 1000 * extract(epoch FROM pg_xact_commit_timestamp(outbox.xmin)) AS delay
          FROM ordercast.outbox JOIN arrivals USING (event_id)) AS delays" <"$work/arrivals"
}

# Usage: track_commit_times on|off
track_commit_times() {
  sql postgres -c "ALTER SYSTEM SET track_commit_timestamp = $1"
  stop "$postgres"
  start_postgres
}

# The quiet measurements come first, as a disk stays slow for a while after a heavy load.
track_commit_times on
start_service --allow-webhook-networks 127.0.0.1
stock_up 1
idle_delay
start_sink healthy
# A stopped nginx accepts connections and never answers.
start_sink hung
kill -STOP "$pid"
order_latency
stop "$service"

track_commit_times off
drain
if [ -n "${WEBHOOK_PEER:-}" ]; then
  peer=$(DATABASE_URL=$(database_url postgres) bash -c "$WEBHOOK_PEER" | tail -n 1)
  echo "webhooks, peer: $peer; ordercast $(ratio "$rate" "$(grep -oP 'drain \K\d+' <<<"$peer")")x"
fi
