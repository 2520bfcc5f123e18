#!/usr/bin/env bash
# Stock files of 100,000 rows, lists among a million orders, and the ledger's export.
# shellcheck source=tests/bench/support/rig.sh
source "$(dirname "$0")/support/rig.sh"

stock() { "$ordercast" stock "$@" --url "$url" --api-key "$key"; }
expect_lines() { [ "$(wc -l <"$work/output")" = "$1" ] || fail "expected $1 lines"; }

start_service
for count in 5 6; do
  { echo sku,on_hand; seq -f "S%.0f,$count" 100000; } >"$work/stock.csv"
  timed "stock import, 100,000 rows, dry run" stock import --dry-run "$work/stock.csv"
  timed "stock import, 100,000 rows" stock import "$work/stock.csv"
  cat "$work/output"
  grep -q '100000 changed' "$work/output" || fail "rows were lost"
done
timed "stock export, 100,000 rows" stock export
expect_lines 100001

# One real order, copied with ids and times that are 100 ms apart.
api /v1/orders -H 'Idempotency-Key: first' >/dev/null \
  -d '{"customer_id": "c", "currency": "USD", "lines": [{"sku": "S1", "quantity": 1, "unit_price": 5}]}'
sql service -c "
  SET search_path = ordercast;
  INSERT INTO orders (id, version, state, customer_id, status, reference)
  SELECT copy, version,
         replace(replace(state, id::text, copy::text), placed_at,
                 to_char(to_timestamp(ms / 1000.0) AT TIME ZONE 'UTC', 'YYYY-MM-DD\"T\"HH24:MI:SS.US\"Z\"')),
         'c' || n % 50000, CASE n % 1000 WHEN 0 THEN 'cancelled' ELSE 'shipped' END, 'R' || n
  FROM (SELECT *, state::json ->> 'placed_at' AS placed_at FROM orders OFFSET 0) AS first,
       generate_series(1, 1000000) AS n, CAST(1767225600000 + n * 100 AS bigint) AS ms,
       CAST(lpad(to_hex(ms), 12, '0') || '70008000000000000000' AS uuid) AS copy;
  INSERT INTO ledger_entries
  SELECT n, id, 'payment.captured', now(), id, id, 'USD', 'provider:manual', 'sales', 5
  FROM generate_series(1, 100000) AS n, CAST(md5(n::text) AS uuid) AS id;
  ANALYZE orders, ledger_entries"

period='from=2026-01-01T12:00:00Z&to=2026-01-01T13:00:00Z'
for query in limit=100 customer_id=c7 status=cancelled reference=R500000 "$period" \
  "status=cancelled&$period" 'customer_id=c7&status=shipped'; do
  # Fifteen runs, so that the median is past PostgreSQL's change to a generic plan.
  seconds=$(for _ in {1..15}; do
    api "/v1/orders?$query" -o "$work/page" -w '%{time_total}\n'
  done | median)
  echo "orders?$query: $(jq '.data | length' "$work/page") of 1,000,000 in $(ratio "$seconds" 0.001) ms"
done
timed "ledger export, 100,000 entries" api /v1/ledger/entries.csv
expect_lines 200001
