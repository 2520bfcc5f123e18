#!/usr/bin/env bash
# The hand-written SQL that places an order, at its best client count, with no HTTP in front.
# Usage: run.sh DATABASE_URL hot|spread [SECONDS]. It drops and recreates its tables: give it a scratch database.
set -euo pipefail
cd "$(dirname "$0")"
url=$1 workload=$2 seconds=${3:-5}
case $workload in
  hot) skus=1 client_counts="2 4 8 64" ;;
  spread) skus=10000 client_counts="8 16 32 64" ;;
  *) echo "workload is hot or spread" >&2; exit 2 ;;
esac
for clients in $client_counts; do
  PGOPTIONS=--client-min-messages=warning psql "$url" -q -v ON_ERROR_STOP=1 -f schema.sql -c checkpoint
  pgbench -n -M prepared -c "$clients" -T "$seconds" -D skus="$skus" -f function.sql "$url" |
    awk -v clients="$clients" '/^tps/ { print int($3), clients }'
done | sort -rn | awk -v workload="$workload" 'NR == 1 { print "sql", workload, $1, "orders/s at", $2, "clients" }'
