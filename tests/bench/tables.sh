#!/usr/bin/env bash
# Wide-table ingest, rewrites and "latest 100" over HTTP, beside plain SQL on one equivalent table.
# Knobs: PARTS, any of "ingest latest"; LARGE_ROWS; FLEETS, the device counts at LARGE_ROWS.
# shellcheck source=tests/bench/support/rig.sh
source "$(dirname "$0")/support/rig.sh"
# shellcheck source=tests/bench/tables/samples.sh
source "$bench/tables/samples.sh"

: "${PARTS:=ingest latest}" "${LARGE_ROWS:=10000000}" "${FLEETS:=1000 100000}"

send_to_sql() {
  share_of "$1" "$2" sql | sed 's/^/\\i /' | sql baseline -f "$bench/tables/upsert.sql" -f -
}

load_service() {
  [ -z "${service:-}" ] || stop "$service"
  # Or the last service's address could be read from it.
  rm -f "$work/service.log"
  start_service
  api $table -X PUT -d "@$bench/../../docs/examples/factory/${table##*/}.json" >/dev/null
  load service "$1"
  local count="SELECT format('SELECT count(*) FROM ordercast.wide_rows_%s_%s', table_id, slot)
    FROM ordercast.wide_segments JOIN ordercast.wide_tables ON id = table_id
    WHERE NOT built_in \\gexec"
  check_rows "$(sql service <<<"$count" | awk '{ sum += $1 } END { print sum }')"
}

load_sql() {
  fresh_database baseline
  sql baseline -f "$bench/tables/schema.sql"
  load sql "$1"
  check_rows "$(sql baseline -c 'SELECT count(*) FROM telemetry')"
}

ingest() {
  local side clients work_kind
  local -A best=() best_clients=()
  note_rate() {
    ((rate > ${best[$1]:-0})) || return 0
    best[$1]=$rate best_clients[$1]=$clients
  }
  make_samples 200000 1000000
  for clients in 1 2 4; do
    for side in sql service; do
      "load_$side" "$clients"
      note_rate "ingest $side"
      load "$side" "$clients"
      note_rate "rewrite $side"
    done
  done
  for work_kind in ingest rewrite; do
    local ours="$work_kind service" theirs="$work_kind sql"
    echo "table $work_kind, 200000 devices: ordercast ${best[$ours]} rows/s at" \
      "${best_clients[$ours]} clients; SQL ${best[$theirs]} rows/s at ${best_clients[$theirs]}" \
      "clients; $(ratio "${best[$ours]}" "${best[$theirs]}")x"
  done
}

# Each prints the mean latency of one client in microseconds. Usage: ask_SIDE DEVICES
ask_sql() {
  pgbench -n -M prepared -T "$DURATION" -D devices="$1" -f "$bench/tables/latest.sql" \
    "$(database_url baseline)" | awk '/latency average/ { print int($4 * 1000) }'
}

ask_service() {
  local wrong mean_us
  read -r wrong mean_us < <(wrk -t1 -c1 -d"$DURATION"s -s "$bench/tables/latest.lua" \
    "$url$table/query" -- "$key" "$1" | tail -n 1)
  [ "$wrong" = 0 ] || fail "$wrong answers did not have 100 rows"
  echo "$mean_us"
}

median_of_three() { { "$@" && "$@" && "$@"; } | median; }

# Sets $service_us and $sql_us. Usage: time_latest DEVICES ROWS
time_latest() {
  make_samples "$1" "$2"
  load_sql 2
  sql baseline -c 'VACUUM ANALYZE' -c CHECKPOINT
  sql_us=$(median_of_three ask_sql "$1")
  fresh_database baseline
  load_service 2
  sql service -c 'VACUUM ANALYZE' -c CHECKPOINT
  service_us=$(median_of_three ask_service "$1")
}

latest() {
  time_latest 1000 100000
  local devices small_service_us=$service_us small_sql_us=$sql_us
  echo "latest 100, 100000 rows of 1000 devices: ordercast $service_us us; SQL $sql_us us"
  for devices in $FLEETS; do
    time_latest "$devices" "$LARGE_ROWS"
    echo "latest 100, $LARGE_ROWS rows of $devices devices: ordercast $service_us us," \
      "$(ratio "$service_us" "$small_service_us")x as long; SQL $sql_us us," \
      "$(ratio "$sql_us" "$small_sql_us")x as long"
  done
}

for part in $PARTS; do "$part"; done
