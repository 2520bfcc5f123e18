# shellcheck shell=bash disable=SC2120 # the suites pass the arguments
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
  local end=$((SECONDS + 300))
  until "$@" >/dev/null 2>&1; do
    [ $SECONDS -lt $end ] || fail "gave up waiting for: $*"
    sleep 0.01
  done
}

now_ms() { date +%s%3N; }
ratio() { awk -v a="$1" -v b="$2" 'BEGIN { printf "%.2f", a / b }'; }
median() { sort -n | awk '{ values[NR] = $1 } END { print values[int((NR + 1) / 2)] }'; }

# The median of its arguments, and then their range.
summary_of() {
  printf '%s\n' "$@" | sort -n |
    awk '{ values[NR] = $1 } END { print values[int((NR + 1) / 2)], "(" values[1], "to", $1 ")" }'
}

megabytes() { awk -v name="$1:" '$1 == name { print int($2 / 1024) }' "/proc/$service/status"; }

# Usage: row WORK RESULT [TARGET]
row() { echo "| $1 | $2 |${3:+ $3 |}"; }

# Sets $took_ms. The command's output is left in $work/output.
stopwatch() {
  local began
  began=$(now_ms)
  "$@" >"$work/output" 2>"$work/errors" || fail "$*: $(cat "$work/errors")"
  took_ms=$(($(now_ms) - began))
}

# Usage: timed LABEL COMMAND...
timed() { stopwatch "${@:2}" && echo "$1: $took_ms ms"; }

database_url() { echo "postgresql:///$1?host=$work/data/postgres&port=5432&user=ordercast"; }
sql() { psql -qXAt -v ON_ERROR_STOP=1 "$(database_url "$1")" "${@:2}"; }
count() { sql service -c "SELECT count(*) FROM ordercast.$1"; }

fresh_database() {
  sql postgres -c 'SET client_min_messages = error' -c "DROP DATABASE IF EXISTS $1 WITH (FORCE)" \
    -c "CREATE DATABASE $1"
}

# Serves a fresh database, named `service` unless $DATABASE says otherwise, with a stored key.
# Sets $service, $url and $key. Arguments go to `ordercast serve`.
start_service() {
  fresh_database "${DATABASE:-service}"
  serve_again "$@"
  key=$(grep -oPm1 'oc_\w+' "$work/service.log")
}

serve_again() {
  start service "$ordercast" serve --listen 127.0.0.1:0 \
    --database-url "$(database_url "${DATABASE:-service}")" "$@"
  # shellcheck disable=SC2034 # for the suites
  service=$pid
  await grep -q listening "$work/service.log"
  url=$(grep -oP 'listening on \K.*' "$work/service.log")
}

api() { curl -fsS --noproxy '*' -H "Authorization: Bearer $key" "$url$1" "${@:2}"; }
readers_have_caught_up() { api /v1/readers | jq -e 'all(.data[]; .lag == 0)'; }

# Usage: stock_up SKU_COUNT
stock_up() {
  { echo sku,on_hand && seq -f 'S%.0f,1000000000' "$1"; } |
    api /v1/stock/imports -H 'Content-Type: text/csv' --data-binary @- >/dev/null
}

# Usage: wrk_with SCRIPT CONNECTIONS SECONDS ARGUMENT...
wrk_with() {
  LUA_PATH="$bench/support/?.lua;;" wrk -t1 -c"$2" -d"$3"s --timeout 30s \
    -s "$bench/support/$1.lua" "$url" -- "$key" "$(now_ms)" "${@:4}" | tail -n 1
}

# As wrk_with; sets $answered, $failed, $elapsed_ms, $p50_ms and $p99_ms, and requires success.
drive() {
  # shellcheck disable=SC2034 # for the suites
  read -r answered failed elapsed_ms p50_ms p99_ms < <(wrk_with "$@")
  [ "$failed" = 0 ] || fail "$failed requests of $1 were refused"
}

# Usage: place_orders SKU_COUNT CONNECTIONS SECONDS
place_orders() { drive place_orders "$2" "$3" "$1"; }

# After `drive`, waits for every reader and sets $rate. Usage: stop_the_clock [COUNT]
stop_the_clock() {
  local load_ended
  load_ended=$(now_ms)
  await readers_have_caught_up
  # shellcheck disable=SC2034 # for the suites
  rate=$((${1:-$answered} * 1000 / (elapsed_ms + $(now_ms) - load_ended)))
}

cpu_ticks() { awk '{ print $14 + $15 }' "/proc/$service/stat"; }
idle() {
  local before
  before=$(cpu_ticks)
  sleep 10
  row "Idle, $1" "**$(ratio $(($(cpu_ticks) - before)) 10)%** of a core, **$(megabytes VmRSS) MB**" "1%, 50 MB"
}

# Actors stop after a minute without work.
idle_after() { sleep 75 && idle "after $1"; }

# The server is a private one, so it has the settings that users get. Its owner stays idle.
start_postgres() {
  start postgres "$ordercast" serve --listen 127.0.0.1:0 --data-dir "$work/data"
  # shellcheck disable=SC2034 # for the suites
  postgres=$pid
  await grep -q listening "$work/postgres.log"
}

start_postgres
