#!/usr/bin/env bash
# The tests that need Cassandra. Those that harm a node get clusters of their own; the others use
# the one of scripts/cassandra, which is left running if it was.
# Usage: run.sh [PART...]   The parts are contract, store, guarded and three_nodes.
set -euo pipefail
cd "$(dirname "$0")/../.."
binaries=${BUILD:-build}/tests
work=$(mktemp -d)
ours=()

stop_ours() {
  local network
  for network in "${ours[@]}"; do CASSANDRA_NETWORK=$network scripts/cassandra stop; done
  ours=()
}
trap 'stop_ours; rm -rf "$work"' EXIT

use_usual_cluster() {
  export CASSANDRA_NETWORK=127.0.0 TEST_CASSANDRA=127.0.0.1
  if scripts/cassandra pid 1 >/dev/null; then return; fi
  ours+=("$CASSANDRA_NETWORK")
  scripts/cassandra start
}

# Usage: use_own_cluster NODES
use_own_cluster() {
  export CASSANDRA_NETWORK=127.0.1 TEST_CASSANDRA=127.0.1.1
  ours+=("$CASSANDRA_NETWORK")
  stop_ours
  ours+=("$CASSANDRA_NETWORK")
  scripts/cassandra start "$1"
}

# Usage: run SUITE FILTER
run() { "$binaries/$1_tests" --gtest_brief=1 --gtest_filter="$2"; }

contract() {
  use_usual_cluster
  run persistence 'Stores/*/cassandra'
}

store() {
  use_usual_cluster
  run cassandra '-Guarded*:ThreeNodes*'
}

# A node that wants a password and a client certificate.
guarded() {
  local name
  for name in node stranger; do
    openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -subj "/CN=$name" \
      -addext subjectAltName=IP:127.0.1.1 -keyout "$work/$name.key" -out "$work/$name.crt" 2>/dev/null
  done
  cat "$work/node.key" "$work/node.crt" >"$work/node.pem"
  cat >"$work/guarded.yaml" <<YAML
authenticator: PasswordAuthenticator
client_encryption_options:
  enabled: true
  optional: false
  require_client_auth: true
  ssl_context_factory: {class_name: org.apache.cassandra.security.PEMBasedSslContextFactory}
  keystore: $work/node.pem
  truststore: $work/node.crt
YAML
  CASSANDRA_YAML=$work/guarded.yaml use_own_cluster 1
  TEST_CERTIFICATES=$work run cassandra 'Guarded*'
}

three_nodes() {
  use_own_cluster 3
  run cassandra 'ThreeNodes*'
}

[ $# -gt 0 ] || set -- contract store guarded three_nodes
for part in "$@"; do
  case $part in
    contract | store | guarded | three_nodes) "$part" ;;
    *) echo "the parts are contract, store, guarded and three_nodes, not '$part'" >&2; exit 2 ;;
  esac
done
