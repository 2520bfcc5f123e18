#!/usr/bin/env bash
# Wide-table ingest over HTTP into one Cassandra node, beside the bare driver on the same node.
# Knobs: ROWS in each run; ROUNDS, of which each side's best counts.
# shellcheck source=tests/bench/support/rig.sh
source "$(dirname "$0")/support/rig.sh"
# shellcheck source=tests/bench/tables/samples.sh
source "$bench/tables/samples.sh"

: "${ROWS:=200000}" "${ROUNDS:=4}"
root=$bench/../..
devices=200000
export CASSANDRA_NETWORK=127.0.2 CASSANDRA_JAVA_OPTIONS='-Xms4g -Xmx4g -XX:+UseParallelGC'
node=$CASSANDRA_NETWORK.1

"$root/scripts/has-cargo" || fail "the cassandra suite needs the driver, and that a recent cargo"
cargo build --release --locked --quiet --example bare_driver --target-dir "$root/build/cargo" \
  --manifest-path "$root/persistence/tables/cassandra/bridge/Cargo.toml"
bare_driver=$root/build/cargo/release/examples/bare_driver
trap 'clean_up; "$root/scripts/cassandra" stop' EXIT
"$root/scripts/cassandra" start >&2
start_service --cassandra "$node" --cassandra-timeout 60
make_samples $devices "$ROWS"

# Each sets $rate, in rows a second, on a new table. Usage: load_SIDE CONCURRENCY
load_service() {
  local name stored
  name=$(jq '.store = "cassandra"' "$root/docs/examples/factory/${table##*/}.json" |
    api $table -X PUT -d @- | jq -r .cassandra_table)
  load service "$1"
  stored=$("$bare_driver" "$node" count "$name")
  check_rows "$stored"
  api $table -X DELETE >/dev/null
}

load_driver() { rate=$("$bare_driver" "$node" write $devices "$ROWS" "$1"); }

declare -A best=([service]=0 [driver]=0) best_at=()
# Usage: try SIDE CONCURRENCY
try() {
  "load_$1" "$2"
  echo "  $1 at $2: $rate rows/s" >&2
  ((rate > best[$1])) || return 0
  best[$1]=$rate
  best_at[$1]=$2
}

# The first runs only warm the JVM up, and make the keyspace.
for _ in 1 2 3 4; do
  load_service 4
  load_driver 512
done
for ((round = 0; round < ROUNDS; round++)); do
  # The JVM goes on getting faster, so the sides take turns at being last.
  ((round % 2 == 1)) || try driver $((512 << round / 2 % 2))
  try service $((4 << round / 2 % 2))
  ((round % 2 == 0)) || try driver $((512 << round / 2 % 2))
done
echo "Cassandra ingest, $devices devices: ordercast ${best[service]} rows/s at" \
  "${best_at[service]} clients; bare driver ${best[driver]} rows/s with ${best_at[driver]} in" \
  "flight; $(ratio "${best[service]}" "${best[driver]}")x"
