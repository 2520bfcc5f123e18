# shellcheck shell=bash
# What every suite needs: a scratch PostgreSQL, services on it, and cleaning up after them.
# Knob: DURATION, the seconds of each timed run.
set -euo pipefail

: "${DURATION:=10}"
bench=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
ordercast=$bench/../../build/ordercast
work=$(mktemp -d)
started=()
PATH=$(printf '%s:' /usr/lib/postgresql/*/bin)$PATH

clean_up() {
  local index
  for ((index = ${#started[@]} - 1; index >= 0; index--)); do stop "${started[index]}"; done
  rm -rf "$work"
}
trap clean_up EXIT

fail() { echo "bench: $*" >&2; exit 1; }

# Runs a command in the background until the suite ends; sets $pid. Usage: start LOG COMMAND...
start() {
  : >"$work/$1.log"
  "${@:2}" >>"$work/$1.log" 2>&1 &
  pid=$!
  started+=("$pid")
}

stop() {
  local kept=() each
  for each in "${started[@]}"; do [ "$each" = "$1" ] || kept+=("$each"); done
  started=("${kept[@]}")
  { kill "$1" && kill -CONT "$1"; } 2>/dev/null || true
  wait "$1" || true
}

await() {
  local end=$((SECONDS + 120))
  until "$@" >/dev/null 2>&1; do
    [ $SECONDS -lt $end ] || fail "gave up waiting for: $*"
    sleep 0.01
  done
}

now_ms() { date +%s%3N; }
ratio() { awk -v a="$1" -v b="$2" 'BEGIN { printf "%.2f", a / b }'; }

database_url() { echo "postgresql:///$1?host=$work/data/postgres&port=5432&user=ordercast"; }
sql() { psql -qXAt -v ON_ERROR_STOP=1 "$(database_url "$1")" "${@:2}"; }

fresh_database() {
  sql postgres -c 'SET client_min_messages = error' -c "DROP DATABASE IF EXISTS $1 WITH (FORCE)" \
    -c "CREATE DATABASE $1"
}

# Serves a fresh database named `service` with a stored key; sets $service, $url and $key.
# Arguments go to `ordercast serve`.
start_service() {
  fresh_database service
  start service "$ordercast" serve --listen 127.0.0.1:0 \
    --database-url "$(database_url service)" "$@"
  # shellcheck disable=SC2034 # for the suites
  service=$pid
  await grep -q listening "$work/service.log"
  url=$(grep -oP 'listening on \K.*' "$work/service.log")
  key=$(grep -oPm1 'oc_\w+' "$work/service.log")
}

api() { curl -fsS --noproxy '*' -H "Authorization: Bearer $key" "$url$1" "${@:2}"; }
readers_have_caught_up() { api /v1/readers | jq -e 'all(.data[]; .lag == 0)'; }

# Usage: stock_up SKU_COUNT
stock_up() {
  api "/v1/stock/S[1-$1]/adjustments" --parallel --no-progress-meter \
    -d '{"delta": 1000000000}' >/dev/null
}

# Places orders with wrk; sets $answered, $failed, $elapsed_ms, $p50_ms and $p99_ms.
# Usage: place_orders SKU_COUNT CONNECTIONS SECONDS
place_orders() {
  # shellcheck disable=SC2034 # for the suites
  read -r answered failed elapsed_ms p50_ms p99_ms < <(
    wrk -t1 -c"$2" -d"$3"s --timeout 30s -s "$bench/support/place_orders.lua" "$url" \
      -- "$key" "$1" "$(now_ms)" | tail -n 1)
  [ "$failed" = 0 ] || fail "$failed orders were not confirmed"
}

# The server is a private one, so it has the settings that users get. Its owner stays idle.
start_postgres() {
  start postgres "$ordercast" serve --listen 127.0.0.1:0 --data-dir "$work/data"
  # shellcheck disable=SC2034 # for the suites
  postgres=$pid
  await grep -q listening "$work/postgres.log"
}

start_postgres
