#!/usr/bin/env bash
# Takes an order at the service on the default port, and fetches its console.
# Usage: take-an-order.sh FILE   which holds, or soon will, an admin key
# shellcheck disable=SC2016 # the inner shell expands $1
set -euo pipefail

call() { curl --silent --show-error --fail --retry 60 --retry-all-errors --retry-delay 1 "$@"; }

call localhost:8420/readyz >/dev/null 2>&1
key=$(timeout 60 sh -c 'until grep -om 1 "oc_[[:alnum:]_-]*" "$1"; do sleep 0.1; done' sh "$1")
as_admin=(--header "Authorization: Bearer $key")

call localhost:8420/v1/stock/mug/adjustments "${as_admin[@]}" --data '{"delta": 1}' >/dev/null
call localhost:8420/v1/orders "${as_admin[@]}" --header "Idempotency-Key: $SRANDOM" --data \
  '{"customer_id": "c1", "currency": "USD", "lines": [{"sku": "mug", "quantity": 1, "unit_price": 1999}]}' |
  grep -o '"status":"confirmed"'
call localhost:8420/console | grep -o '/console/assets/main.js'
call --output /dev/null --write-out 'the console has %{size_download} bytes of script\n' \
  localhost:8420/console/assets/main.js
